package dev.logcensus.benchmarks.calls;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Turns templates into real code that logs them, so that the census has class files to recover them
 * from. Each statement takes a logging method and the values of its variables.
 */
final class CompiledStatements {
  private CompiledStatements() {}

  /**
   * Returns the compiled statements by template. Unless they are built, each logs its format
   * string. If they are, a template without variables gets one at its end, or it would be a
   * constant.
   */
  static Map<String, BiConsumer<Consumer<String>, Object[]>> of(
      List<String> templates, boolean isBuilt) {
    StringBuilder source = new StringBuilder("import java.util.function.*;\n");
    for (int i = 0; i < templates.size(); i++) {
      String template = templates.get(i);
      source.append(
          classOf(i, isBuilt ? concatenation(template) : quoted(template.replace("<*>", "{}"))));
    }
    try {
      Path folder = Files.createTempDirectory("logcensus");
      Path file = Files.writeString(folder.resolve("Statements.java"), source);
      if (ToolProvider.getSystemJavaCompiler()
              .run(null, null, null, "-proc:none", "-encoding", "UTF-8", file.toString())
          != 0) {
        throw new IllegalStateException("cannot compile " + file);
      }
      try (Stream<Path> files = Files.walk(folder)) {
        files.forEach(path -> path.toFile().deleteOnExit());
      }
      return load(templates, new URLClassLoader(new URL[] {folder.toUri().toURL()}));
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String concatenation(String template) {
    String[] parts = (template.contains("<*>") ? template : template + " <*>").split("<\\*>", -1);
    StringBuilder text = new StringBuilder(quoted(parts[0]));
    for (int i = 1; i < parts.length; i++) {
      text.append(" + values[").append(i - 1).append("] + ").append(quoted(parts[i]));
    }
    return text.toString();
  }

  private static String classOf(int number, String text) {
    return """
        class Statement%d implements BiConsumer<Consumer<String>, Object[]> {
          public void accept(Consumer<String> log, Object[] values) { log.accept(%s); }
        }
        """
        .formatted(number, text);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  @SuppressWarnings("unchecked") // the classes were written just above
  private static Map<String, BiConsumer<Consumer<String>, Object[]>> load(
      List<String> templates, ClassLoader loader) throws ReflectiveOperationException {
    Map<String, BiConsumer<Consumer<String>, Object[]>> statements = new HashMap<>();
    for (int i = 0; i < templates.size(); i++) {
      Constructor<?> constructor = loader.loadClass("Statement" + i).getDeclaredConstructor();
      constructor.setAccessible(true);
      statements.put(
          templates.get(i), (BiConsumer<Consumer<String>, Object[]>) constructor.newInstance());
    }
    return statements;
  }
}

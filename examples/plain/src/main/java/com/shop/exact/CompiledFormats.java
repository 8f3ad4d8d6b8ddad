package com.shop.exact;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.tools.ToolProvider;

/**
 * Makes log calls from a class that has their format strings as constants, as an application has.
 * logcensus does not show a format string that is in no class file, since it may hold data.
 */
final class CompiledFormats {
  private static final String SOURCE =
      """
      public class Formats implements java.util.function.Consumer<Runnable> {
        String[] all = {%s};

        public void accept(Runnable call) {
          call.run();
        }
      }
      """;

  private CompiledFormats() {}

  /** The class stays in a temporary folder until the program ends. */
  @SuppressWarnings("unchecked") // as the source above has it
  static void log(List<LogCall> lines, LoggingFramework framework)
      throws IOException, ReflectiveOperationException {
    Path folder = Files.createTempDirectory("replay");
    Path source = folder.resolve("Formats.java");
    List.of(folder, source, folder.resolve("Formats.class"))
        .forEach(path -> path.toFile().deleteOnExit());
    String constants =
        lines.stream()
            .map(LogCall::format)
            .distinct()
            .map(CompiledFormats::quoted)
            .collect(joining(",\n"));
    Files.writeString(source, SOURCE.formatted(constants));
    String[] options = {"-proc:none", "-encoding", "UTF-8", source.toString()};
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options) != 0) {
      throw new IOException("The templates are too many or too long for one class.");
    }
    ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
    Consumer<Runnable> formats =
        (Consumer<Runnable>) loader.loadClass("Formats").getConstructor().newInstance();
    lines.forEach(line -> formats.accept(() -> framework.log(line)));
  }

  private static String quoted(String text) {
    return text.codePoints()
        .mapToObj(
            c -> c < ' ' || c == '"' || c == '\\' ? "\\%03o".formatted(c) : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}

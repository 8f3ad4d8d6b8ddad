package dev.logcensus.internal.code;

import dev.logcensus.programs.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Analyses every method of every class of the real programs, and lists each class's statements. An
 * exception would end the run. It is in the finder's package so as to count the methods that the
 * finder gives up on, which it otherwise keeps to itself.
 */
public final class ClassSweep {
  private final List<String> givenUp = new ArrayList<>();
  private int methods;

  private ClassSweep() {}

  public static void main(String[] args) throws IOException {
    for (Program program : Program.values()) {
      try (ClassPathIndex classPath = new ClassPathIndex(program.classPath())) {
        System.out.println(program);
        new ClassSweep().run(classPath);
      }
    }
  }

  private void run(ClassPathIndex classPath) {
    TemplateFinder finder = new TemplateFinder(Throwable::printStackTrace);
    List<String> names = classPath.classNames();
    int statements = 0;
    long nanos = 0;
    long slowest = 0;
    for (String name : names) {
      long start = System.nanoTime();
      statements += finder.statementsOf(classPath, name).size();
      long taken = System.nanoTime() - start;
      nanos += taken;
      slowest = Math.max(slowest, taken);
      analyseAll(new Classes(classPath, new CodeCache(0)), LoggingNames.internal(name));
    }
    System.out.printf(
        "  %d classes, %d statements, %.2f ms a class and %d ms at most; gave up on %d of %d methods%n",
        names.size(),
        statements,
        nanos / 1e6 / names.size(),
        slowest / 1_000_000,
        givenUp.size(),
        methods);
    givenUp.forEach(method -> System.out.println("    " + method));
  }

  private void analyseAll(Classes classes, String name) {
    Optional<ClassFile> file = classes.file(name);
    if (file.isPresent()) {
      file.get()
          .readMethods(
              (method, descriptor) -> true,
              method -> {
                methods++;
                if (classes.anew().summarize(file.get(), method).isEmpty()) {
                  givenUp.add(name + "." + method.name);
                }
              });
    } else if (!LoggingNames.isPlatform(name)) {
      givenUp.add(name);
    }
  }
}

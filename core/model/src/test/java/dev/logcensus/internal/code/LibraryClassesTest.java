package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A small part of what the benchmark does with every jar of the real programs. */
class LibraryClassesTest {
  @Test
  void everyMethodOfLogbackIsAnalysed() throws IOException {
    List<String> analysed = new ArrayList<>();
    try (var jar =
        new ClassPathIndex(List.of(Child.locationOf(ch.qos.logback.core.Appender.class)))) {
      for (String name : jar.classNames()) {
        Classes classes = new Classes(jar, new CodeCache(0));
        ClassFile file = classes.file(LoggingNames.internal(name)).orElseThrow();
        file.readMethods(
            (method, descriptor) -> true,
            method -> {
              assertThat(classes.summarize(file, method)).as(name + "." + method.name).isPresent();
              analysed.add(method.name);
            });
      }
    }
    assertThat(analysed).hasSizeGreaterThan(2000);
  }
}

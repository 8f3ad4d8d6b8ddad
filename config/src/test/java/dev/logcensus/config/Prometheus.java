package dev.logcensus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.logcensus.testkit.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Prometheus's own programs. Without them a test is skipped, or fails if CI=true. */
final class Prometheus {
  private Prometheus() {}

  static ProcessBuilder command(String... words) {
    if (Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, words[0])))) {
      String why = words[0] + " is not on the PATH; Debian's package is prometheus";
      assertThat(System.getenv("CI")).as(why).isNotEqualTo("true");
      System.out.println("Skipped: " + why);
      abort(why);
    }
    return new ProcessBuilder(words);
  }

  static void assertSucceeds(ProcessBuilder command) {
    try (Child tool = Child.start(command)) {
      tool.awaitSuccess();
    }
  }

  static void assertWellFormed(Scrape scrape, Path folder) throws IOException {
    assertThat(scrape.samples()).isNotEmpty();
    Path page = Files.write(folder.resolve("page.txt"), scrape.lines());
    assertSucceeds(command("promtool", "check", "metrics").redirectInput(page.toFile()));
  }
}

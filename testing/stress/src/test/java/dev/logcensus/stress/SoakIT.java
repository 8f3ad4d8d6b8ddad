package dev.logcensus.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.stress.soak.Launcher;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoakIT {
  @Test
  void aShortSoakAddsUp(@TempDir Path folder) {
    try (Child soak =
        Child.java(Jdk.current(), Launcher.javaArguments("6", "1", folder.toString()))) {
      assertThat(soak.awaitSuccess()).contains("bursts=", "reconfigurations=", "rule edits=");
      assertThat(soak.err()).isEmpty();
    }
  }
}

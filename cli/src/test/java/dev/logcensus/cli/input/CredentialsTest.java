package dev.logcensus.cli.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
  @TempDir Path folder;

  @Test
  void readsAFileAsNotepadSavesIt() throws IOException {
    Path file = Files.writeString(folder.resolve("jmx"), "\ufeff# ops\r\n\r\nops\tpä ss#1 \r\n");

    assertThat(Credentials.find("JMX", file, Map.of()).orElseThrow().userAndPassword())
        .containsExactly("ops", "pä ss#1");
  }

  @Test
  void noRefusalRepeatsTheSecret() throws IOException {
    Path alone = Files.writeString(folder.resolve("jmx"), "hunter2\n");

    assertThatThrownBy(() -> Credentials.find("JMX", alone, Map.of()))
        .hasMessageContaining("one line")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> Credentials.find("JMX", folder.resolve("ops:hunter2"), Map.of()))
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(
            () -> Credentials.find("JMX", null, Map.of("LOGCENSUS_JMX_PASSWORD", "hunter2")))
        .hasMessageContaining("LOGCENSUS_JMX_USER")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> new JvmConnector().open("ops:hunter2@127.0.0.1:9010"))
        .hasMessageContaining("not taken from the command line")
        .hasMessageNotContaining("hunter2");
  }
}

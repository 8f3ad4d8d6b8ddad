package dev.logcensus.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.programs.truth.RecordedEvent;
import dev.logcensus.programs.truth.Recording;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchIT {
  @Test
  void theRecordingHoldsEveryEventOfTheLog(@TempDir Path folder) throws IOException {
    Launch launch = Program.BOOT.in(folder).level("INFO").json().recordTruth();
    try (Child boot = launch.runAndPause()) {
      assertThat(ProcessHandle.of(boot.pid())).isPresent();
      Launch.resume(boot);
    }

    List<RecordedEvent> events = Recording.read(launch.truth());
    assertThat(events).hasSameSizeAs(Files.readAllLines(launch.log()));
    assertThat(events)
        .filteredOn(event -> event.text().startsWith("Saving "))
        .isNotEmpty()
        .allMatch(
            event ->
                event.stack().stream().anyMatch(f -> f.className().endsWith("InvoiceController")));
  }
}

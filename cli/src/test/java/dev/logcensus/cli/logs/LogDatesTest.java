package dev.logcensus.cli.logs;

import static dev.logcensus.cli.logs.SampleLogs.settings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.cli.logs.Logs.Selection;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.summary.Window;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs whose times have no date or no year, and logs without times. */
class LogDatesTest {
  private static final Instant END = Instant.parse("2027-03-14T10:00:00Z");
  private static final String STOCK = "HH:mm:ss.SSS";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "HH:mm:ss.SSS, PT10M, PT0S",
    "HH:mm:ss.SSS, PT10M, PT23H",
    "HH:mm:ss.SSS, PT10M, -PT2S",
    "HH:mm:ss.SSS, PT1M, PT20H",
    "MMM dd HH:mm:ss, P1D, P40D"
  })
  void theLastEventIsTheOneBeforeTheFilesLastChange(String pattern, Duration step, Duration idle)
      throws IOException {
    Snapshot snapshot =
        Logs.snapshotOf(write("app.log", log(pattern, END, step), END.plus(idle)), settings(1));

    assertThat(Instant.ofEpochMilli(snapshot.toMillis())).isEqualTo(END);
    assertThat(snapshot.coveredMillis()).isEqualTo(500 * step.toMillis());
    assertThat(Snapshots.events(snapshot)).isEqualTo(501);
  }

  @Test
  void theLastHourOfSeveralDaysHasOnlyItsOwnEventsWhetherReadOrFollowed() throws IOException {
    Instant earlier = END.minus(Duration.ofDays(4));
    write("app.log.1.gz", log(STOCK, earlier, Duration.ofMinutes(5)), earlier);
    write("app.log", log(STOCK, END, Duration.ofMinutes(10)), END);
    Selection lastHour =
        new Selection(Window.ALL, true, millis -> millis > END.toEpochMilli() - 3_600_000, null);

    try (Logs logs = new Logs(settings(2), lastHour)) {
      logs.read(LogFile.in(folder));
      assertThat(Snapshots.events(sum(logs))).isEqualTo(6);
      assertThat(logs.takeNotes()).singleElement().asString().contains("1,002 events");
    }
    try (Logs logs = new Logs(settings(2), lastHour);
        LogFollower follower = new LogFollower(logs)) {
      follower.catchUp(LogFile.in(folder));
      follower.catchUp(LogFile.in(folder));
      assertThat(Snapshots.events(sum(logs))).isEqualTo(6);
    }
  }

  @Test
  void aPipeIsDatedOnceItsEndIsKnown() throws IOException {
    Instant end = Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.SECONDS);
    byte[] text = log(STOCK, end, Duration.ofMinutes(10)).getBytes(UTF_8);

    try (Logs logs = new Logs(settings(1), new Selection(Window.ALL, true, millis -> true, null))) {
      logs.read(List.of(LogFile.ofPipe("pipe", "stdin", new ByteArrayInputStream(text))));

      Snapshot sum = sum(logs);
      assertThat(Instant.ofEpochMilli(sum.toMillis())).isEqualTo(end);
      assertThat(Instant.ofEpochMilli(sum.fromMillis())).isEqualTo(end.minusSeconds(300_000));
      assertThat(sum.summary().firsts().list().get(0).millis()).isEqualTo(sum.fromMillis());
      assertThat(logs.datedAfterwards()).containsExactly("pipe");
    }
  }

  @Test
  void linesWithoutTimesThatPrecededTheFollowingHaveNoRate() throws IOException {
    Path file = write("app.log", "Cart 7 was saved\n".repeat(100), Instant.EPOCH.plusSeconds(60));

    try (Logs logs =
            new Logs(settings(1), new Selection(Window.MINUTE, false, millis -> true, null));
        LogFollower follower = new LogFollower(logs)) {
      follower.catchUp(LogFile.in(folder));
      Files.writeString(file, "Cart 8 was saved\n", StandardOpenOption.APPEND);
      follower.catchUp(LogFile.in(folder));

      assertThat(logs.snapshots())
          .map(it -> Snapshots.events(it) + " " + it.hasRates())
          .containsExactly("100 false", "1 true");
    }
  }

  /** Returns 501 events, of which the last is at {@code end}. */
  private static String log(String pattern, Instant end, Duration step) {
    DateTimeFormatter time =
        DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
    StringBuilder text = new StringBuilder();
    for (int i = 500; i >= 0; i--) {
      text.append(time.format(end.minus(step.multipliedBy(i))))
          .append(" [main] INFO  com.shop.Cart -- Cart 7 was saved\n");
    }
    return text.toString();
  }

  private Path write(String name, String text, Instant changed) throws IOException {
    Path file =
        Files.write(
            folder.resolve(name),
            name.endsWith(".gz") ? SampleLogs.gzip(text) : text.getBytes(UTF_8));
    return Files.setLastModifiedTime(file, FileTime.from(changed));
  }

  private static Snapshot sum(Logs logs) throws IOException {
    Merger merger = new Merger();
    logs.snapshots().forEach(merger::add);
    return merger.snapshot();
  }
}

package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.cli.logs.Logs.Selection;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads the small files of {@code samples.txt}, each as it is and as Windows would save it. */
class LogSamplesTest {
  @TempDir Path folder;

  static Stream<Arguments> samples() throws IOException {
    try (InputStream in = LogSamplesTest.class.getResourceAsStream("samples.txt")) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).replace('→', '\t').split("\n=== "))
          .skip(1)
          .map(sample -> sample.split("\n", 2))
          .map(
              sample ->
                  Arguments.of(
                      sample[0],
                      sample[1].split("(?m)^---", 2)[0],
                      sample[1].split("(?m)^---", 2)[1]));
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  void isReadRightOrDoubted(String name, String text, String expected) throws IOException {
    LayoutPattern pattern = name.contains("¦") ? new LayoutPattern(name.split("¦ ", 2)[1]) : null;
    List<String> lines = expected.strip().lines().toList();
    for (String saved : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"))) {
      Path file = Files.writeString(folder.resolve("app.log"), saved);
      Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2027-03-14T23:00:00Z")));
      try (Logs logs =
          new Logs(
              new LogSettings(Rules.DEFAULT, pattern, List.of(), ZoneOffset.UTC, 1),
              Selection.ALL)) {
        logs.read(List.of(LogFile.of(file, false)));
        if (lines.get(0).startsWith("! ")) {
          assertThat(logs.doubt().orElse("")).as(name).matches(lines.get(0).substring(2));
          continue;
        }
        Snapshot read = logs.snapshots().get(0);
        String context = name + ": " + logs.takeNotes();
        assertThat(SampleLogs.rows(read))
            .as(context)
            .containsExactlyElementsOf(lines.subList(1, lines.size()));
        assertThat(clock(read.fromMillis()) + " " + clock(read.toMillis()))
            .as(context)
            .isEqualTo(lines.get(0));
        assertThat(logs.doubt()).as(context).isEmpty();
      }
    }
  }

  private static String clock(long millis) {
    return Instant.ofEpochSecond(millis / 1000)
        .toString()
        .replace("2027-03-14T", "")
        .replace("Z", "");
  }
}

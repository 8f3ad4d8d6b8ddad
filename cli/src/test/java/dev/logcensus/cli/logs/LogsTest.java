package dev.logcensus.cli.logs;

import static dev.logcensus.cli.logs.SampleLogs.START;
import static dev.logcensus.cli.logs.SampleLogs.figures;
import static dev.logcensus.cli.logs.SampleLogs.gzip;
import static dev.logcensus.cli.logs.SampleLogs.rows;
import static dev.logcensus.cli.logs.SampleLogs.settings;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonPrimitive;
import dev.logcensus.cli.logs.Logs.Selection;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.TraceNote;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.testkit.Child;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogsTest {
  @TempDir Path folder;

  private Snapshot read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private Snapshot read(byte[] bytes) throws IOException {
    return Logs.snapshotOf(Files.write(folder.resolve("app.log"), bytes), settings(2));
  }

  @Test
  void countsEventsAndBytesExactlyWithAnyNumberOfThreads() throws IOException {
    SampleLogs log = SampleLogs.shop(50_000);
    Path file = Files.writeString(folder.resolve("app.log"), log.text());
    assertThat(Files.size(file)).isGreaterThan(2L * Chunk.SIZE);
    Snapshot one = Logs.snapshotOf(file, settings(1));
    assertThat(figures(one)).isEqualTo(log.truth);
    assertThat(one.fromMillis()).isEqualTo(START.toEpochMilli());
    assertThat(one.coveredMillis()).isEqualTo(4_999_900);
    assertThat(SnapshotCodec.encode(Logs.snapshotOf(file, settings(3))))
        .isEqualTo(SnapshotCodec.encode(one));
  }

  /** The code behind the log of the next test. */
  static final class Till {
    private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Till.class);

    void sell(int number) {
      LOG.info("Sold item {} at once", number);
      LOG.warn("Refunded item {} later", number);
    }
  }

  @Test
  void theClassPathGivesTheSameRowsWithAnyNumberOfThreads() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 120_000; i++) {
      String form =
          i > 70_000 && i % 2 == 0
              ? "WARN %s - Refunded item %d later\n"
              : "INFO %s - Sold item %d at once\n";
      text.append(START.plusSeconds(i)).append(' ').append(form.formatted(Till.class.getName(), i));
    }
    Path file = Files.writeString(folder.resolve("app.log"), text);
    List<Snapshot> results = new ArrayList<>();
    for (int threads : List.of(1, 3)) {
      results.add(
          Logs.snapshotOf(
              file,
              new LogSettings(
                  Rules.DEFAULT,
                  null,
                  List.of(Child.locationOf(Till.class)),
                  ZoneOffset.UTC,
                  threads)));
    }
    assertThat(figures(results.get(0)))
        .containsOnlyKeys("Sold item {} at once", "Refunded item {} later");
    assertThat(SnapshotCodec.encode(results.get(1)))
        .isEqualTo(SnapshotCodec.encode(results.get(0)));
  }

  @Test
  void aStackTraceGivesTheExceptionAndItsCause() throws IOException {
    Summary summary = read(SampleLogs.shop(100).text()).summary();
    Statement failed =
        summary.statements().stream()
            .filter(it -> it.level() == Level.ERROR)
            .findAny()
            .orElseThrow();
    assertThat(failed.exception()).isEqualTo("java.lang.IllegalStateException");
    Cause cause =
        Cause.of(
            "java.lang.NullPointerException",
            new CodeLocation("com.shop.Ship", "label", "Ship.java", 17));
    assertThat(summary.causes().of(failed)).containsExactly(new CauseCount(cause, 10));
    assertThat(summary.firsts().of(failed.id()).orElseThrow().millis())
        .isEqualTo(START.toEpochMilli());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "dev.logcensus.internal.limit.TraceOmitted: "})
  void aNoteGivesTheSameRowAndCauseAsTheTraceThatItStandsFor(String carrier) throws IOException {
    String trace =
        """
        java.lang.IllegalStateException: No label
        \tat com.shop.Ship.send(Ship.java:9)
        Caused by: java.lang.NullPointerException
        \tat com.shop.Ship.label(Ship.java:17)
        """;
    Cause cause =
        Cause.of(
            "java.lang.NullPointerException",
            new CodeLocation("com.shop.Ship", "label", "Ship.java", 17));
    String note = carrier + TraceNote.of("java.lang.IllegalStateException", cause) + "\n";
    UnaryOperator<String> text =
        thrown -> "2027-03-14T10:00:00.000Z ERROR [main] com.shop.Ship - Not sent\n" + thrown;
    UnaryOperator<String> json =
        thrown ->
            "{\"@timestamp\":\"2027-03-14T10:00:00Z\",\"level\":\"ERROR\",\"logger_name\":\"com.shop.Ship\",\"message\":\"Not sent\",\"stack_trace\":%s}\n"
                .formatted(new JsonPrimitive(thrown));
    for (UnaryOperator<String> layout : List.of(text, json)) {
      Summary summary = read(layout.apply(trace) + layout.apply(note).repeat(9)).summary();
      assertThat(summary.rows()).hasSize(1);
      Statement failed = summary.rows().get(0).statement();
      assertThat(failed.exception()).isEqualTo("java.lang.IllegalStateException");
      assertThat(summary.causes().of(failed)).containsExactly(new CauseCount(cause, 10));
      assertThat(summary.suppressions().of(failed).traces()).isEqualTo(9);
    }
  }

  @Test
  void filesAsPeopleHaveThemGiveTheSameRows() throws IOException {
    String text = SampleLogs.shop(200).text();
    Set<String> clean = rows(read(text));
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(gzip(text.substring(0, 5000)));
    members.write(gzip(text.substring(5000)));
    Map<String, byte[]> variants = new TreeMap<>();
    variants.put("gzip", members.toByteArray());
    variants.put("UTF-16", ("\uFEFF" + text).getBytes(UTF_16LE));
    variants.put(
        "a stray byte",
        text.replace("[pool-3]", "[pool-\u00FF3]").replace("ü", "Ã¼").getBytes(ISO_8859_1));
    Map.of(
            "CRLF", text.replace("\n", "\r\n"),
            "CR", text.replace('\n', '\r'),
            "a byte order mark", "\uFEFF" + text,
            "colours",
                text.replace("com.shop.Cart", "\u001B[36mcom.shop.Cart\u001B[0;39m")
                    .replace("WARN", "\u001B[31mWARN\u001B[m"),
            "a cut first line", "9.900Z INFO  [pool-1] com.shop.Cart - Cart 1 was saved\n" + text,
            "a cut last message", text.substring(0, text.length() - 5),
            "a cut last header", text + "2027-03-14T10:00:20.000Z INFO  [pool-1] com.sh",
            "a hole", "\0".repeat(100_000) + text,
            "grep", text.replaceAll("(?m)^", "app.log:"),
            "CRI", text.replaceAll("(?m)^", "2027-03-14T10:00:00.123456789Z stdout F "))
        .forEach((name, variant) -> variants.put(name, variant.getBytes(UTF_8)));
    for (Map.Entry<String, byte[]> variant : variants.entrySet()) {
      assertThat(rows(read(variant.getValue()))).as(variant.getKey()).isEqualTo(clean);
    }
  }

  @Test
  void anEndlessLineIsOneEventWithAllItsBytes() throws IOException {
    SampleLogs log = SampleLogs.shop(20);
    log.add(START, "INFO", "Body <*>", "7".repeat(3 * Chunk.SIZE), "");
    log.add(START, "INFO", "Dump of <*>", 1, "  a line of the dump\n".repeat(Chunk.SIZE / 8));
    log.add(START, "INFO", "Cart <*> was saved", 1, "");
    assertThat(figures(read(log.text()))).isEqualTo(log.truth);
  }

  @Test
  void aJsonLineOfAnyLengthKeepsTheFieldsAfterItsMessage() throws IOException {
    for (int length : List.of(Chunk.SIZE / 12, Chunk.SIZE / 2)) {
      String small = "{\"message\":\"Idle\",\"logger\":\"a.B\",\"level\":\"INFO\"}\n";
      String large =
          "{\"message\":\"Body\\n%s\",\"logger\":\"a.C\",\"level\":\"ERROR\"}\n"
              .formatted("\\u00e9\\\"x".repeat(length));
      Snapshot read = read(small + large + small);
      assertThat(rows(read))
          .containsExactly("a.B INFO Idle [null] 2", "a.C ERROR Body é<*> [null] 1");
      assertThat(figures(read).get("Body é<*>")).containsExactly(1L, (long) large.length());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tar gz", "tar xz", "tar bzip2", "zip"})
  void anArchiveIsReadAsItsFolderWouldBe(String kind) throws IOException {
    SampleLogs log = SampleLogs.shop(200);
    String text = log.text();
    int half = text.indexOf("\n2027", text.length() / 2) + 1;
    Map<String, byte[]> files =
        Map.of(
            "logs/a.log",
            text.substring(0, half).getBytes(UTF_8),
            "logs/a.log.1.gz",
            gzip(text.substring(half)),
            "logs/._a.log",
            "hidden".getBytes(UTF_8));
    Path file = SampleLogs.archive(folder, kind, files);
    assertThat(figures(Logs.snapshotOf(file, settings(1)))).isEqualTo(log.truth);
  }

  @Test
  void theBytesOfAJsonDocumentAreThoseOfTheFile() throws IOException {
    String record = "\n  {\n    \"level\": \"INFO\",\n    \"msg\": \"Idle\"\n  }";
    String document = "[" + String.join(",", Collections.nCopies(10_000, record));
    assertThat(figures(read(document + "]")).get("Idle"))
        .containsExactly(10_000L, (long) document.length());
    assertThat(rows(read(document + ",{\"lev"))).containsExactly("app.log INFO Idle [null] 10000");
  }

  @Test
  void refusesABinaryFileAndDamagedJsonByName() {
    assertThatThrownBy(() -> read("[\n  {\"msg\": \"a\"}\n  {\"msg\": \"b\"}\n]\n"))
        .hasMessageContainingAll("app.log", "JSON is damaged in line 3");
    byte[] noise = new byte[5000];
    new SplittableRandom(1).nextBytes(noise);
    assertThatThrownBy(() -> read(noise)).hasMessageContainingAll("app.log", "binary");
  }

  @Test
  void digitsThatMatterAreNeverTakenForOthers() throws IOException {
    String json =
        "{\"level\":%d,\"logger\":\"a.S%dClient\",\"msg\":\"Read UTF-%d for %x\",\"time\":1800000%03d000}\n";
    StringBuilder text = new StringBuilder();
    SplittableRandom random = new SplittableRandom(2);
    for (int i = 0; i < 800; i++) {
      text.append(
          json.formatted(
              30 + i % 2 * 20, 3 + i / 2 % 2, 7 + i / 4 % 2, random.nextLong() | (1L << 60), i));
    }
    Snapshot snapshot = read(text.toString());
    assertThat(rows(snapshot)).hasSize(8).allMatch(row -> row.endsWith(" 100"));
    assertThat(snapshot.coveredMillis()).isEqualTo(799_000);
  }

  @Test
  void aFloodOfWordsRanksFirstAndHasTheSameIdInEachRun() throws IOException {
    List<String> forms =
        List.of(
            "Saving Order[name=%s, city=%s]",
            "Saving %s for %s", "Unknown user %s %s from 10.0.0.1");
    for (String form : forms) {
      Set<Long> ids = new HashSet<>();
      for (int run = 0; run < 2; run++) {
        SampleLogs log = SampleLogs.shop(1000);
        SplittableRandom random = new SplittableRandom(run);
        Supplier<String> words =
            () ->
                random
                    .ints(random.nextInt(1, 3), 100, 140)
                    .mapToObj(n -> "wo" + (char) (103 + n % 20) + (char) (n / 20 + 105))
                    .collect(Collectors.joining(" "));
        for (int i = 0; i < 9000; i++) {
          log.add(START, "INFO", "<*>", form.formatted(words.get(), words.get()), "");
        }
        List<Row> rows = read(log.text()).summary().rows();
        Row first = Collections.max(rows, Comparator.comparingLong(row -> row.counted().events()));
        assertThat(first.counted().events()).as(form).isEqualTo(9000);
        ids.add(first.statement().id());
      }
      assertThat(ids).as(form).hasSize(1);
    }
  }

  @Test
  void readsEventsWhoseHeaderOrLoggerIsOnAnotherLine() throws IOException {
    String jul =
        "Mar 14, 2027 1:05:09 PM com.shop.Cart add\nSEVERE: Cart 7 failed\n"
            + SampleLogs.TRACE
            + "\n";
    assertThat(rows(read(jul.repeat(3))))
        .containsExactly("com.shop.Cart ERROR Cart <*> failed [java.lang.IllegalStateException] 3");
    String kafka =
        "[2027-03-14 13:05:09,123] INFO Idle (a.B)\n".repeat(3)
            + "[2027-03-14 13:05:09,123] INFO Values:\n\tsize = 7\n (a.Config)\n";
    assertThat(rows(read(kafka)))
        .containsExactly("a.B INFO Idle [null] 3", "a.Config INFO Values: size = <*> [null] 1");
    String spread =
        "{\n  \"timeMillis\" : 1800000000000,\n  \"level\" : \"WARN\",\n  \"loggerName\" : \"a.B\",\n  \"message\" : \"Lost 7\"\n}\n";
    assertThat(rows(read(spread.repeat(2)))).containsExactly("a.B WARN Lost <*> [null] 2");
    String python =
        "ERROR:shop:Failed\nTraceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'ann'\n";
    assertThat(rows(read(python.repeat(2)))).containsExactly("shop ERROR Failed [KeyError] 2");
  }

  @Test
  void anAccessLogRanksRequestsUnderTheNameOfItsFile() throws IOException {
    String line =
        "10.0.0.%d - ann [14/Mar/2027:13:05:09 +0100] \"GET /api/v2/carts/%d/items?key=x HTTP/1.1\" %d 17 \"-\" \"curl/8\"\n";
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 30; i++) {
      text.append(line.formatted(i, i, i % 3 == 0 ? 503 : 200));
    }
    Snapshot snapshot =
        Logs.snapshotOf(
            Files.write(folder.resolve("access.log.2.gz"), gzip(text.toString())), settings(1));
    assertThat(rows(snapshot))
        .containsExactly(
            "access.log ERROR GET /api/v2/carts/<*>/items 503 [null] 10",
            "access.log INFO GET /api/v2/carts/<*>/items 200 [null] 20");
    assertThat(Instant.ofEpochMilli(snapshot.fromMillis())).isEqualTo("2027-03-14T12:05:09Z");
  }

  @ParameterizedTest
  @CsvSource({
    "23:59:00 INFO a, 00:01:00 INFO b, 2026-12-31T23:59:00Z, 2027-01-01T00:01:00Z",
    "Dec 30 10:00:00 web cron[1]: a, Jan  1 00:01:00 web cron[1]: b, 2026-12-30T10:00:00Z, 2027-01-01T00:01:00Z"
  })
  void aTimeWithoutDateOrYearEndsBeforeTheFileDoes(
      String first, String last, Instant from, Instant to) throws IOException {
    Path file = Files.writeString(folder.resolve("app.log"), first + "\n" + last + "\n");
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2027-01-01T00:02:00Z")));
    Snapshot snapshot = Logs.snapshotOf(file, settings(1));
    assertThat(List.of(snapshot.fromMillis(), snapshot.toMillis()))
        .containsExactly(from.toEpochMilli(), to.toEpochMilli());
  }

  @Test
  void slicesOfTimeAddUpToTheWholeAndCoverItsQuietHours() throws IOException {
    SampleLogs log =
        SampleLogs.shop(5000).add(START.plusSeconds(36_000), "INFO", "Cart <*> was saved", 1, "");
    Path file = Files.writeString(folder.resolve("app.log"), log.text());
    for (Window window : List.of(Window.ALL, Window.MINUTE)) {
      try (Logs logs = new Logs(settings(1), new Selection(window, true, millis -> true, null))) {
        logs.read(List.of(LogFile.of(file, false)));
        assertThat(logs.snapshots()).hasSizeBetween(12, 150);
        assertThat(figures(sum(logs))).isEqualTo(log.truth);
        assertThat(sum(logs).coveredMillis()).isEqualTo(36_000_000);
      }
    }
  }

  @Test
  void followsAFileThatGrowsAndIsRotatedInEitherWay() throws IOException {
    Path file = folder.resolve("app.log");
    try (Logs logs = new Logs(settings(1), Selection.ALL);
        LogFollower follower = new LogFollower(logs)) {
      Files.writeString(file, minute(0) + minute(1).substring(0, 30));
      assertThat(eventsAfterCatchingUp(follower, logs)).isEqualTo(10);

      Files.writeString(file, minute(1).substring(30), StandardOpenOption.APPEND);
      Files.move(file, folder.resolve("app.log.1"));
      Files.writeString(file, minute(2));
      assertThat(eventsAfterCatchingUp(follower, logs)).isEqualTo(30);

      Files.write(folder.resolve("app.log.2.gz"), gzip(minute(2)));
      Files.writeString(file, minute(3) + minute(4));
      Files.writeString(folder.resolve("other.log"), minute(5));
      assertThat(eventsAfterCatchingUp(follower, logs)).isEqualTo(60);
      assertThat(eventsAfterCatchingUp(follower, logs)).isEqualTo(60);
      assertThat(figures(sum(logs))).containsOnlyKeys("Cart <*> was saved");
    }
  }

  private long eventsAfterCatchingUp(LogFollower follower, Logs logs) throws IOException {
    follower.catchUp(LogFile.in(folder));
    return sum(logs).summary().totals().sum().events();
  }

  private static String minute(int minute) {
    SampleLogs log = new SampleLogs();
    for (int i = 0; i < 10; i++) {
      log.add(START.plusSeconds(60L * minute + i), "INFO", "Cart <*> was saved", i, "");
    }
    return log.text();
  }

  private static Snapshot sum(Logs logs) throws IOException {
    Merger merger = new Merger();
    logs.snapshots()
        .forEach(snapshot -> assertThat(merger.add(snapshot)).isEqualTo(Merger.Outcome.COUNTED));
    return merger.snapshot();
  }
}

package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.cli.logs.RealLayout.Event;
import dev.logcensus.cli.logs.Wrapping.Line;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes seeded events through real layouts, and expects the same rows in every envelope. */
class EnvelopesTest {
  private static final Instant START = Instant.parse("2026-03-14T10:00:00Z");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyEnvelopeGivesTheRowsOfThePlainFile(RealLayout layout) throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      check(layout, List.of(Wrapping.values()), events(seed, 10 + 70 * seed), seed);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"KUBECTL", "JOURNAL", "CRI", "CSV_NEWEST_FIRST"})
  void noEventIsCutBetweenChunks(Wrapping wrapping) throws IOException {
    check(RealLayout.LOGBACK, List.of(wrapping), events(7, 9000), 7);
    assertThat(Files.size(folder.resolve("app.log"))).isGreaterThan(2L * Chunk.SIZE);
  }

  private void check(RealLayout layout, List<Wrapping> wrappings, List<Event> events, int seed)
      throws IOException {
    List<String> written = events.stream().map(layout.writer()).toList();
    Snapshot plain = read(String.join("", written));
    assertThat(
            SampleLogs.rows(plain).stream()
                .map(row -> row.replaceFirst(" (INFO|WARN|ERROR) .* \\[", " $1 [")))
        .containsExactlyInAnyOrderElementsOf(
            events.stream()
                .collect(Collectors.groupingBy(EnvelopesTest::rowOf, Collectors.counting()))
                .entrySet()
                .stream()
                .map(row -> row.getKey() + " " + row.getValue())
                .toList());
    for (Wrapping wrapping : wrappings) {
      Map<String, Long> bytes = new TreeMap<>();
      List<Line> lines = interleave(events, written, wrapping, bytes, new SplittableRandom(seed));
      Snapshot wrapped = read(wrapping.file(lines));
      String context = layout + " in " + wrapping + ", seed " + seed;
      assertThat(SampleLogs.rows(wrapped)).as(context).isEqualTo(SampleLogs.rows(plain));
      assertThat(causes(wrapped)).as(context).isEqualTo(causes(plain));
      assertThat(List.of(wrapped.fromMillis(), wrapped.toMillis()))
          .as(context)
          .containsExactly(plain.fromMillis(), plain.toMillis());
      if (wrapping != Wrapping.JSON_DOCUMENT) {
        Map<String, Long> billed = new TreeMap<>();
        wrapped
            .summary()
            .rows()
            .forEach(row -> billed.put(row.statement().logger(), row.counted().bytes()));
        assertThat(billed).as(context).isEqualTo(bytes);
      }
    }
  }

  /**
   * Gives each event to one of three pods, whose lines then take turns. Adds up each logger's
   * bytes.
   */
  private static List<Line> interleave(
      List<Event> events,
      List<String> written,
      Wrapping wrapping,
      Map<String, Long> bytes,
      SplittableRandom random) {
    List<Line> lines = new ArrayList<>();
    List<Deque<Line>> pods = List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
    for (int i = 0; i < events.size(); i++) {
      int pod = wrapping.hasPods() ? random.nextInt(pods.size()) : 0;
      for (String text : written.get(i).lines().toList()) {
        Line line = new Line(events.get(i).time(), "shop-" + pod, text);
        pods.get(pod).add(line);
        bytes.merge(
            events.get(i).logger(), wrapping.wrap(line).getBytes(UTF_8).length + 1L, Long::sum);
      }
      int kept = i + 1 < events.size() ? random.nextInt(6) : 0;
      while (pods.stream().mapToInt(Deque::size).sum() > kept) {
        Optional.ofNullable(pods.get(random.nextInt(pods.size())).poll()).ifPresent(lines::add);
      }
    }
    return lines;
  }

  /** Each logger has one statement. */
  private static List<Event> events(int seed, int count) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Instant time = START.plusSeconds(7L * i);
      int number = random.nextInt(100_000);
      events.add(
          switch (random.nextInt(i % 40 == 9 ? 6 : 5)) {
            case 0 ->
                new Event(
                    time,
                    Level.ERROR,
                    "com.shop.Pay",
                    "Card " + number + " refused",
                    failure(random));
            case 1 ->
                new Event(
                    time,
                    Level.WARN,
                    "com.shop.Mail",
                    "Brief an \"Müller\", Versuch " + number,
                    null);
            case 2 ->
                new Event(
                    time,
                    Level.INFO,
                    "com.shop.Setup",
                    "Settings of " + number + ":\n  size = 7\nunindented = yes",
                    null);
            case 5 ->
                new Event(time, Level.WARN, "com.shop.Upload", "Body " + "7".repeat(40_000), null);
            default ->
                new Event(time, Level.INFO, "com.shop.Cart", "Cart " + number + " saved", null);
          });
    }
    return events;
  }

  private static Throwable failure(SplittableRandom random) {
    Throwable cause = new IOException("gone");
    cause.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement("com.shop.Bank", "ask" + random.nextInt(3), "Bank.java", 11)
        });
    Throwable thrown = new IllegalStateException("No card\nfor this order", cause);
    thrown.setStackTrace(
        Collections.nCopies(
                random.nextInt(1, 30), new StackTraceElement("com.shop.Pay", "run", "Pay.java", 9))
            .toArray(StackTraceElement[]::new));
    return thrown;
  }

  private static String rowOf(Event event) {
    return "%s %s [%s]"
        .formatted(
            event.logger(),
            event.level(),
            event.thrown() == null ? null : event.thrown().getClass().getName());
  }

  private static Set<Object> causes(Snapshot snapshot) {
    Summary summary = snapshot.summary();
    return summary.statements().stream()
        .flatMap(it -> summary.causes().of(it).stream())
        .collect(Collectors.toSet());
  }

  private Snapshot read(String text) throws IOException {
    return Logs.snapshotOf(
        Files.writeString(folder.resolve("app.log"), text),
        new LogSettings(Rules.DEFAULT, null, List.of(), ZoneId.systemDefault(), 2));
  }
}

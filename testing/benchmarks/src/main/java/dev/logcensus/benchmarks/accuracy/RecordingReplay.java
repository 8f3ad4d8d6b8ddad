package dev.logcensus.benchmarks.accuracy;

import dev.logcensus.internal.code.ClassPathIndex;
import dev.logcensus.internal.code.ClassSource;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.programs.Score;
import dev.logcensus.programs.Score.RowGroup;
import dev.logcensus.programs.TrueSites;
import dev.logcensus.programs.truth.RecordedEvent;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Assigns templates to recorded events as a live census would: by matching the text first, and by
 * reading the stack only when no known template matches.
 */
final class RecordingReplay {
  private static final int FRAMES = 32;

  private record RowKey(RowGroup group, String template) {}

  private final ClassPathIndex classes;
  private final ClassSource loader;
  private final TemplateFinder finder = new TemplateFinder(Throwable::printStackTrace);
  private final Map<String, TemplateMatcher> matchers = new HashMap<>();
  private final Map<RowKey, Long> counts = new LinkedHashMap<>();
  private final Map<RowKey, Set<String>> sources = new HashMap<>();
  private final IdentityHashMap<RecordedEvent, String> templates = new IdentityHashMap<>();
  private final Map<String, Boolean> constants = new HashMap<>();
  private int built;
  private final Map<String, Integer> walks = new HashMap<>();
  private long nanos;

  RecordingReplay(ClassPathIndex classes, List<RecordedEvent> events) {
    this.classes = classes;
    loader =
        name -> {
          InputStream own = classes.open(name);
          return own != null ? own : ClassLoader.getPlatformClassLoader().getResourceAsStream(name);
        };
    events.forEach(this::count);
    // The census only samples call sites. Here every stack is examined, after that can no longer
    // change a count.
    Set<List<Object>> asked = new LinkedHashSet<>();
    for (RecordedEvent event : events) {
      RowKey key = new RowKey(group(event), Objects.requireNonNull(templates.get(event)));
      if (asked.add(List.of(key, TrueSites.of(event)))) {
        Finding found = finder.find(loader, message(event));
        CodeLocation at = found.source();
        if (at != null && (!isBuilt(event) || found.template().equals(key.template()))) {
          sources
              .computeIfAbsent(key, first -> new LinkedHashSet<>())
              .add(TrueSites.name(at.className(), at.method(), at.line()));
        }
      }
    }
  }

  static boolean isBuilt(RecordedEvent event) {
    return !event.interned() || !Placeholders.hasWords(event.format());
  }

  String templateOf(RecordedEvent event) {
    return Objects.requireNonNull(templates.get(event));
  }

  Score score(List<RecordedEvent> events) {
    List<Score.ReportedRow> rows = new ArrayList<>();
    counts.forEach(
        (key, count) ->
            rows.add(
                new Score.ReportedRow(
                    key.group(),
                    key.template(),
                    key.template().equals(Statement.VARIABLE),
                    count,
                    List.copyOf(sources.getOrDefault(key, Set.of())))));
    return Score.of(events, rows, RecordingReplay::isBuilt, UnaryOperator.identity());
  }

  /**
   * The share of statements whose first finished text alone, as in a log file, gets the same row.
   */
  double agreementOfFiles(List<RecordedEvent> events) {
    TemplateFinder forFiles = new TemplateFinder(64 << 20);
    Map<String, Boolean> agrees = new HashMap<>();
    for (RecordedEvent event : events) {
      Message line =
          new Message(event.logger(), level(event), Message.abridge(event.text()), List.of());
      agrees.computeIfAbsent(
          TrueSites.of(event),
          site -> forFiles.search(classes, line).template().equals(templates.get(event)));
    }
    return agrees.values().stream().filter(same -> same).count() / (double) agrees.size();
  }

  String costs() {
    return "%d stacks for %d built events, %d ms to read classes, %d KB in %d matchers; most stacks: %s"
        .formatted(
            walks.values().stream().mapToInt(Integer::intValue).sum(),
            built,
            nanos / 1_000_000,
            matchers.values().stream().mapToInt(TemplateMatcher::bytes).sum() / 1024,
            matchers.size(),
            walks.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(null));
  }

  private void count(RecordedEvent event) {
    boolean literal =
        !isBuilt(event)
            && (!event.arguments().isEmpty()
                || constants.computeIfAbsent(
                    event.format(), text -> finder.holdsConstant(loader, message(event))));
    String template = literal ? event.format() : recover(event).template();
    templates.put(event, template);
    counts.merge(new RowKey(group(event), template), 1L, Long::sum);
  }

  private Finding recover(RecordedEvent event) {
    built++;
    String key = event.logger() + " " + event.level();
    TemplateMatcher matcher = matchers.getOrDefault(key, TemplateMatcher.EMPTY);
    Finding found = matcher.match(text(event), false);
    if (found == null) {

      nanos -= System.nanoTime();
      Message message = message(event);
      found = finder.find(loader, message);
      matchers.put(key, finder.extend(matcher, loader, message, found, false));
      nanos += System.nanoTime();
      walks.merge(event.logger() + " " + found.template(), 1, Integer::sum);
    }
    return found;
  }

  private static Message message(RecordedEvent event) {
    return new Message(
        event.logger(),
        level(event),
        Message.abridge(text(event)),
        event.stack().stream()
            .limit(FRAMES)
            .map(
                frame ->
                    new StackTraceElement(frame.className(), frame.method(), null, frame.line()))
            .toList());
  }

  /**
   * Returns the text to match. A format without words, such as "{}", has its String arguments
   * filled in.
   */
  private static String text(RecordedEvent event) {
    if (Placeholders.hasWords(event.format())) {
      return event.format();
    }
    String[] parts = event.format().split("\\{}", -1);
    StringBuilder text = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      String argument = i <= event.arguments().size() ? event.arguments().get(i - 1) : null;
      text.append(argument == null ? "{}" : argument).append(parts[i]);
    }
    return text.toString();
  }

  private static RowGroup group(RecordedEvent event) {
    return new RowGroup(event.logger(), event.level(), event.exception());
  }

  private static Level level(RecordedEvent event) {
    return Level.parse(event.level()).orElseThrow();
  }
}

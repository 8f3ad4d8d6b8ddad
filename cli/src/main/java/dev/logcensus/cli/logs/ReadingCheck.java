package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.LooseHeader;
import dev.logcensus.cli.layout.PatternSuggestion;
import dev.logcensus.cli.layout.Reading;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.text.Printable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Counts how well the events of one log were understood, and judges whether its rows can be
 * trusted.
 */
final class ReadingCheck {
  private static final int LONGEST_EXAMPLE = 300;
  private static final int LINES_OF_AN_EXAMPLE = 20;

  /** A few messages may quote a level. This share of them shows a header. */
  private static final double TELLING_SHARE = 0.05;

  private final long[] events = new long[Reading.values().length];
  private final Map<Reading, String> examples = new EnumMap<>(Reading.class);
  private long fromCode;
  private long fitted;

  /** Takes a batch before it is counted. */
  void add(EventBatch batch) {
    fitted += batch.size - batch.tentativeEvents;
    int[] ofKinds = new int[batch.kinds.size()];
    for (int event = 0; event < batch.size; event++) {
      int kind = batch.kindIndexes[event];
      if (ofKinds[kind]++ == 0 && !examples.containsKey(batch.kinds.get(kind).reading())) {
        examples.put(batch.kinds.get(kind).reading(), exampleOf(batch, event));
      }
    }
    for (int i = 0; i < ofKinds.length; i++) {
      EventKind kind = batch.kinds.get(i);
      events[kind.reading().ordinal()] += ofKinds[i];
      fromCode += kind.source() != null ? ofKinds[i] : 0;
    }
  }

  long count(Reading reading) {
    return events[reading.ordinal()];
  }

  /** Whether no event fitted a layout of the log. */
  boolean fittedNone() {
    return fitted == 0;
  }

  /** Whether the class path held the statement of any event. */
  boolean foundCode() {
    return fromCode > 0;
  }

  /** Says what was not read, if that makes the rows of the log wrong. */
  Optional<String> doubt(String name) {
    if (count(Reading.MESSAGE_UNREAD) * 2 > all()) {
      return Optional.of(unread("messages", name, Reading.MESSAGE_UNREAD));
    }
    if (count(Reading.GUESSED) * 2 > all()) {
      return Optional.of(unread("layouts", name, Reading.GUESSED));
    }
    return count(Reading.LEVEL_UNREAD) > 0 && count(Reading.LEVEL_UNREAD) >= TELLING_SHARE * all()
        ? Optional.of(unread("levels", name, Reading.LEVEL_UNREAD))
        : Optional.empty();
  }

  /** Whether it has events, and none has a level. */
  boolean hasNoLevels() {
    return all() > 0 && count(Reading.NO_LEVEL) == all();
  }

  /** Returns a line of an event with this reading, for a person. */
  String shown(Reading reading) {
    String line = examples.getOrDefault(reading, "");
    return Printable.of(
        line.length() > LONGEST_EXAMPLE ? line.substring(0, LONGEST_EXAMPLE) + "..." : line);
  }

  private long all() {
    return Arrays.stream(events).sum();
  }

  private String unread(String what, String name, Reading reading) {
    String line = examples.getOrDefault(reading, "");
    String remedy =
        line.startsWith("{")
            ? "Give the records a level such as INFO and a message, under those keys, for example with jq."
            : PatternSuggestion.of(line)
                .map(
                    pattern ->
                        "Try: --pattern '" + Printable.of(pattern).replace("'", "'\\''") + "'")
                .orElse("Give its layout as --pattern, such as '%d [%t] %p %c - %m%n'.");
    return "the %s of %s of the %s events in %s were not read, as in the line \"%s\". %s"
        .formatted(
            what,
            ReportText.number(count(reading)),
            ReportText.number(all()),
            name,
            shown(reading),
            remedy);
  }

  /** Prefers the line that shows a level, which in a header of several lines is not the first. */
  private static String exampleOf(EventBatch batch, int event) {
    List<String> lines =
        batch.lines(event, LINES_OF_AN_EXAMPLE).stream()
            .map(
                line -> {
                  String text = batch.chunk.format().read(line).text();
                  return text.isBlank()
                      ? line.strip()
                      : text.lines().findFirst().orElseThrow().stripTrailing();
                })
            .toList();
    String line =
        lines.stream()
            .filter(it -> LooseHeader.findLevel(it) != null)
            .findFirst()
            .orElse(lines.get(0));
    return line.substring(0, Math.min(line.length(), 2 * LONGEST_EXAMPLE));
  }
}

package dev.logcensus.cli.envelope;

import static java.util.stream.Collectors.joining;

import dev.logcensus.cli.export.CsvHeader;
import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.cli.layout.Layouts;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.LineSampler;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The detected format of one log: the {@linkplain Envelope envelopes} around its lines, and the
 * layouts of the streams inside them. Immutable, so any thread may use it.
 */
public final class LogFormat {
  private static final int SAMPLE_LINES = 400;

  private final List<Envelope> envelopes;
  private final StreamLayouts layouts;
  private final ZoneId zone;
  private final boolean isNewestFirst;
  private final boolean isBare;

  private LogFormat(
      List<Envelope> envelopes, StreamLayouts layouts, ZoneId zone, boolean isNewestFirst) {
    this.envelopes = envelopes;
    this.layouts = layouts;
    this.zone = zone;
    this.isNewestFirst = isNewestFirst;
    this.isBare = layouts.all().allMatch(Layouts::isEmpty);
  }

  /**
   * Finds the format of some lines of a log, which must be in their order.
   *
   * @param csv the header, if the lines are rows of CSV
   * @param pattern the user's layout, if they gave one
   * @param usualZone that of times without one, unless the pattern or the envelopes show another
   */
  public static LogFormat detect(
      List<String> lines,
      @Nullable CsvHeader csv,
      @Nullable LayoutPattern pattern,
      ZoneId usualZone) {
    List<String> sample = LineSampler.spread(lines, SAMPLE_LINES);
    List<Envelope> envelopes = EnvelopeDetection.detect(sample, csv, pattern);
    List<Contents> opened = openAll(sample, envelopes);
    List<Contents> inner = opened.stream().filter(line -> !line.isEvent).toList();
    StreamLayouts layouts = StreamLayouts.detect(inner, pattern);
    ZoneId given = pattern == null ? null : pattern.zone();
    return new LogFormat(
        envelopes,
        layouts,
        given != null ? given : EnvelopeTimes.zoneOfLines(inner, layouts, usualZone),
        EnvelopeTimes.runBackwards(opened));
  }

  /** This format with the layouts of later lines that it does not fit, if they have any. */
  public LogFormat widenedBy(List<String> lines) {
    Layouts wider =
        layouts
            .shared()
            .widenedBy(
                openAll(LineSampler.spread(lines, SAMPLE_LINES), envelopes).stream()
                    .filter(
                        line -> !line.isEvent && layouts.of(line.stream).equals(layouts.shared()))
                    .map(line -> StreamLayouts.firstLine(line.text))
                    .toList());
    return wider.equals(layouts.shared())
        ? this
        : new LogFormat(
            envelopes, new StreamLayouts(wider, layouts.byProgram()), zone, isNewestFirst);
  }

  /** Takes a line without its line end. */
  public LogLine read(String line) {
    return read(open(List.of(line), envelopes));
  }

  /** Takes the pieces of a line that an envelope has split, and joins them before it parses. */
  public LogLine readPieces(List<String> pieces) {
    Contents whole = open(pieces, envelopes);
    whole.isPartial = false;
    return read(whole);
  }

  /** Takes the first lines of one event, and returns its fields if it has any. */
  public @Nullable LineFields readEvent(List<String> lines) {
    List<Contents> opened = openAll(lines, envelopes);
    Contents first = opened.get(0);
    first.text = opened.stream().map(line -> line.text).collect(joining("\n"));
    return read(first).fields();
  }

  /** Returns the zone of the times that name none. */
  public ZoneId zone() {
    return zone;
  }

  /** Whether the last line was written first. */
  public boolean isNewestFirst() {
    return isNewestFirst;
  }

  public boolean hasEnvelopes() {
    return !envelopes.isEmpty();
  }

  /** Whether no header was recognised, as far as the lines so far show. */
  public boolean isBare() {
    return isBare;
  }

  /** See {@link Layouts#guessesDayOrder}. */
  public boolean guessesDayOrder() {
    return layouts.all().anyMatch(Layouts::guessesDayOrder);
  }

  /** Describes the format for the user. */
  public String describe() {
    String inner =
        layouts
            .all()
            .flatMap(it -> it.describe().stream())
            .distinct()
            .collect(joining(", and as "));
    return (!isBare ? inner : hasEnvelopes() ? "messages" : "bare messages")
        + envelopes.stream().map(envelope -> ", " + envelope.describe()).collect(joining());
  }

  private LogLine read(Contents line) {
    if (line.isPartial) {
      return new LogLine(line.text, line.stream, null, false, true);
    }
    LineFields fields =
        line.isEvent ? line.known : LineReading.byLayouts(line.text, layouts.of(line.stream));
    boolean isTentative = fields == null && !isBare;
    if (fields == null) {
      fields = LineReading.withoutLayout(line.text);
    } else if (!line.isEvent && LineReading.wrapsTrace(fields)) {
      return new LogLine(fields.message, line.stream, null, false, false);
    }
    if (fields != null) {
      LineReading.finish(fields, line);
    }
    return new LogLine(line.text, line.stream, fields, isTentative, false);
  }

  /** Opens lines in their order, and joins the pieces of each split one. */
  private static List<Contents> openAll(List<String> lines, List<Envelope> envelopes) {
    List<Contents> opened = new ArrayList<>();
    Map<String, List<String>> pieces = new HashMap<>();
    for (String line : lines) {
      Contents contents = open(List.of(line), envelopes);
      String stream = String.valueOf(contents.stream);
      if (contents.isPartial || pieces.containsKey(stream)) {
        pieces.computeIfAbsent(stream, absent -> new ArrayList<>()).add(line);
      }
      if (!contents.isPartial) {
        opened.add(pieces.containsKey(stream) ? open(pieces.remove(stream), envelopes) : contents);
      }
    }
    pieces.values().forEach(unfinished -> opened.add(open(unfinished, envelopes)));
    opened.forEach(line -> line.isPartial = false);
    return opened;
  }

  private static Contents open(List<String> pieces, List<Envelope> envelopes) {
    Contents line = new Contents(pieces.get(0));
    for (int depth = 0; depth < envelopes.size() && !line.isEvent && !line.isPartial; depth++) {
      envelopes.get(depth).open(line);
      if (line.isPartial && pieces.size() > 1) {
        StringBuilder text = new StringBuilder(line.text);
        for (String piece : pieces.subList(1, pieces.size())) {
          text.append(open(List.of(piece), envelopes.subList(0, depth + 1)).text);
        }
        line.text = text.toString();
        line.isPartial = false;
      }
    }
    return line;
  }
}

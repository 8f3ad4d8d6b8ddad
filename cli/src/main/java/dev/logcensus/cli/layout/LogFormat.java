package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.records.TraceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The detected format of one log: the {@linkplain Prefix prefixes} that other tools put on its
 * lines, and the {@linkplain Layout layouts} of what follows them. Immutable, so any thread may use
 * it.
 */
public final class LogFormat {
  private static final int SAMPLE_LINES = 400;
  private static final int MOST_LAYOUTS = 12;
  private static final Pattern CONTROLS = Pattern.compile("\u001B\\[[0-9;?]*[A-Za-z]|[\0\uFEFF]");

  /**
   * One line, without its prefixes.
   *
   * @param fields null if the line does not begin an event
   * @param isPartial whether the next line is the rest of this one
   */
  public record UnwrappedLine(String text, @Nullable LineFields fields, boolean isPartial) {}

  private final List<Prefix> prefixes;
  private final List<Layout> layouts;
  private final boolean isFixed;

  private LogFormat(List<Prefix> prefixes, List<Layout> layouts, boolean isFixed) {
    this.prefixes = List.copyOf(prefixes);
    this.layouts = List.copyOf(layouts);
    this.isFixed = isFixed;
  }

  /**
   * Finds the format of some lines of a log.
   *
   * @param pattern the user's layout, if they gave one
   */
  public static LogFormat detect(List<String> lines, @Nullable LayoutPattern pattern) {
    List<String> sample = new ArrayList<>(LineSampler.spread(lines, SAMPLE_LINES));
    sample.replaceAll(LogFormat::withoutControls);
    List<Prefix> prefixes = new ArrayList<>();
    for (Prefix prefix : Prefix.values()) {
      if (prefix.isOn(sample) && (pattern == null || !pattern.fitsMost(sample))) {
        prefixes.add(prefix);
        sample.replaceAll(line -> unwrap(line, List.of(prefix)).text);
      }
    }
    if (pattern != null) {
      return new LogFormat(prefixes, List.of(pattern.layout()), true);
    }
    List<Layout> layouts = LayoutDetection.detect(sample, List.of());
    boolean isBare = layouts.isEmpty();
    return new LogFormat(prefixes, isBare ? List.of(new BareLayout()) : layouts, isBare);
  }

  /** This format with the layouts of later lines that it does not fit, if they have any. */
  public LogFormat widenedBy(List<String> lines) {
    if (isFixed || layouts.size() >= MOST_LAYOUTS) {
      return this;
    }
    List<String> sample = new ArrayList<>(LineSampler.spread(lines, SAMPLE_LINES));
    sample.replaceAll(line -> unwrap(withoutControls(line), prefixes).text);
    List<Layout> all = LayoutDetection.detect(sample, layouts);
    return all.size() == layouts.size() ? this : new LogFormat(prefixes, all, false);
  }

  /** Takes a line without its line end. */
  public UnwrappedLine read(String line) {
    Prefix.Inner inner = unwrap(withoutControls(line), prefixes);
    LineFields fields = split(inner.text);
    if (fields != null && fields.mayWrapTrace && isTrace(fields.message)) {
      return new UnwrappedLine(fields.message, null, inner.isPartial);
    }
    if (fields != null && fields.time == null) {
      fields.time = inner.time;
    }
    if (fields != null && inner.priority != null) {
      fields.level = Severities.of(null, inner.priority);
      fields.levelText = inner.priority;
    }
    return new UnwrappedLine(inner.text, fields, inner.isPartial);
  }

  /** Splits a text that has no prefixes: one line, or the lines of one event joined. */
  public @Nullable LineFields split(String text) {
    LineFields incomplete = null;
    for (Layout layout : layouts) {
      LineFields fields = layout.read(text);
      if (fields != null && !fields.isIncomplete) {
        return fields;
      }
      incomplete = incomplete == null ? fields : incomplete;
    }
    return incomplete;
  }

  /** Whether no header was recognised, as far as the lines so far show. */
  public boolean isBare() {
    return layouts.get(0) instanceof BareLayout;
  }

  /**
   * Whether dates such as 01/02/2027 were read with the month first only because no day above 12
   * was seen.
   */
  public boolean guessesDayOrder() {
    return layouts.stream()
        .anyMatch(
            it ->
                it instanceof InferredLayout text
                    && text.anchors().times() == KnownTimes.MONTH_FIRST);
  }

  /** Describes the format for the user. */
  public String describe() {
    StringBuilder text = new StringBuilder();
    layouts.forEach(
        layout -> text.append(text.length() == 0 ? "" : ", and as ").append(layout.describe()));
    prefixes.forEach(prefix -> text.append(", behind ").append(prefix.description));
    return text.toString();
  }

  /** Drops colour codes, byte order marks and the NULs that a truncated file is padded with. */
  public static String withoutControls(String line) {
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '\u001B' || c == 0 || c == '\uFEFF') {
        return CONTROLS.matcher(line).replaceAll("");
      }
    }
    return line;
  }

  /** Whether a text is plainly a line of a stack trace. */
  static boolean isTrace(String text) {
    // A syslog daemon writes a tab as #011.
    TraceLine line = TraceLine.parse(text.startsWith("#011") ? text.substring(4) : text);
    return switch (line.kind()) {
      case NAME -> line.namesException();
      case TEXT -> text.startsWith("... ") && (text.endsWith(" more") || text.endsWith(" omitted"));
      default -> line.kind() != TraceLine.LineKind.INDENTED;
    };
  }

  private static Prefix.Inner unwrap(String line, List<Prefix> prefixes) {
    Prefix.Inner inner = new Prefix.Inner(line);
    for (Prefix prefix : prefixes) {
      prefix.strip(inner);
    }
    return inner;
  }
}

package dev.logcensus.cli.layout;

import dev.logcensus.cli.layout.PatternLayout.Kind;
import dev.logcensus.cli.layout.PatternLayout.Step;
import dev.logcensus.internal.time.TimeFormat;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Logback or Log4j pattern, such as {@code %d %-5p [%t] %c - %m%n}, into a {@link Layout}.
 */
public final class LayoutPattern {
  private static final Pattern CONVERSION = Pattern.compile("%(-?\\d*(?:\\.-?\\d+)?)([A-Za-z]*)");

  /** Logback takes a zone and a locale after commas, and quotes a format that has a comma. */
  private static final Pattern DATE_OPTIONS =
      Pattern.compile(
          "(?s)(.*?)(?:\\s*,\\s*((?:UTC|GMT)[-+:\\d]*|[A-Z]\\w+/[\\w/+-]+)(?:\\s*,\\s*[\\w-]+)?)?\\s*");

  private static final int LONGEST_PATTERN = 2000;

  /** Log4j's converters that take a pattern in braces, and write what it writes. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "highlight",
          "style",
          "clr",
          "notEmpty",
          "varsNotEmpty",
          "maxLen",
          "maxLength",
          "enc",
          "encode",
          "replace",
          "equals",
          "black",
          "red",
          "green",
          "yellow",
          "blue",
          "magenta",
          "cyan",
          "white");

  private static final Map<String, String> NAMED_DATES =
      Map.of(
          "COMPACT", "yyyyMMddHHmmssSSS",
          "ISO8601_BASIC", "yyyyMMdd'T'HHmmss,SSS",
          "ISO8601_BASIC_PERIOD", "yyyyMMdd'T'HHmmss.SSS");

  private final List<Step> steps = new ArrayList<>();
  private final Layout layout;
  private @Nullable ZoneId zone;
  private boolean hasLogger;

  /** Throws IllegalArgumentException with the cause if the pattern cannot be used. */
  public LayoutPattern(String pattern) {
    if (pattern.length() > LONGEST_PATTERN) {
      throw new IllegalArgumentException("it is longer than " + LONGEST_PATTERN + " characters");
    }
    translate(pattern);
    if (!has(Kind.MESSAGE)) {
      throw new IllegalArgumentException("it has no %m, %msg or %message");
    }
    layout = new PatternLayout(List.copyOf(steps));
  }

  /** Returns the zone that the pattern writes its times in, if it names one. */
  public @Nullable ZoneId zone() {
    return zone;
  }

  public boolean fitsMost(List<String> lines) {
    return lines.stream().filter(line -> layout.read(line) != null).count() * 2 > lines.size();
  }

  Layout layout() {
    return layout;
  }

  private void translate(String pattern) {
    int at = 0;
    while (at < pattern.length()) {
      Matcher match = CONVERSION.matcher(pattern).region(at, pattern.length());
      if (pattern.startsWith("%%", at)
          || (pattern.charAt(at) == '\\' && at + 1 < pattern.length())) {
        char escaped = pattern.charAt(at + 1);
        literal(escaped == 't' ? '\t' : escaped);
        at += 2;
      } else if (pattern.startsWith("${", at) || pattern.startsWith("$${", at)) {
        at = property(pattern, pattern.indexOf('{', at));
      } else if (match.lookingAt()) {
        at = conversion(pattern, match);
      } else {
        literal(pattern.charAt(at++));
      }
    }
  }

  /** A property may have had any value, unless its default is itself a part of a pattern. */
  private int property(String pattern, int open) {
    int close = closing(pattern, open);
    String inner = pattern.substring(open + 1, close);
    if (inner.contains("%")) {
      translate(inner.replaceFirst("^[^%]*?:-|^[^%:]*:", ""));
    } else {
      steps.add(new Step(Kind.ANY_TEXT));
    }
    return close + 1;
  }

  /** Returns the index after the conversion and its options. */
  private int conversion(String pattern, Matcher match) {
    String word = match.group(2);
    int at = match.end();
    String inner = null;
    boolean isWrapper =
        word.isEmpty()
            || WRAPPERS.contains(word)
            || word.startsWith("bold")
            || word.equals("gray")
            || word.equals("esb");
    if (isWrapper && (Chars.at(pattern, at) == '(' || Chars.at(pattern, at) == '{')) {
      int close = closing(pattern, at);
      inner = pattern.substring(at + 1, close);
      at = close + 1;
    }
    List<String> options = new ArrayList<>();
    while (Chars.at(pattern, at) == '{') {
      int close = closing(pattern, at);
      options.add(pattern.substring(at + 1, close));
      at = close + 1;
    }
    List<Step> padding = match.group(1).isEmpty() ? List.of() : List.of(new Step(Kind.PADDING));
    steps.addAll(padding);
    if (inner != null && !word.endsWith("Empty") && !word.equals("esb")) {
      translate(inner);
    } else if (word.isEmpty() && inner == null) {
      throw new IllegalArgumentException(
          "the %% at character %d begins no conversion".formatted(match.start() + 1));
    } else {
      field(word, options);
    }
    steps.addAll(padding);
    return at;
  }

  private void field(String word, List<String> options) {
    switch (word) {
      case "d", "date" -> steps.add(has(Kind.TIME) ? new Step(Kind.ANY_TEXT) : date(options));
      case "p", "le", "level" -> addOnce(Kind.LEVEL);
      case "c", "lo", "logger" -> {
        // The calling class stands in only where the logger itself is not written.
        if (!hasLogger) {
          steps.replaceAll(step -> step.kind() == Kind.LOGGER ? new Step(Kind.ANY_TEXT) : step);
        }
        hasLogger = true;
        addOnce(Kind.LOGGER);
      }
      case "C", "class" -> addOnce(Kind.LOGGER);
      case "M", "method" -> steps.add(new Step(Kind.METHOD));
      case "m", "msg", "message", "s" -> addOnce(Kind.MESSAGE);
      case "n" -> {
        if (!has(Kind.MESSAGE)) {
          steps.add(new Step(Kind.LINE_BREAK));
        }
      }
      case "e",
          "E",
          "ex",
          "exception",
          "throwable",
          "xEx",
          "xException",
          "xThrowable",
          "rEx",
          "rootException",
          "wEx",
          "nopex" -> {}
      default -> steps.add(new Step(Kind.ANY_TEXT));
    }
  }

  private Step date(List<String> options) {
    Matcher first = DATE_OPTIONS.matcher(options.isEmpty() ? "" : options.get(0));
    String format = first.matches() ? first.group(1).replace("\"", "") : "";
    String zoneName = options.size() > 1 ? options.get(1) : first.group(2);
    try {
      zone =
          zoneName == null || zoneName.contains("${")
              ? null
              : ZoneId.of(zoneName.strip(), ZoneId.SHORT_IDS);
    } catch (DateTimeException unknown) {
      throw new IllegalArgumentException("no time zone is called " + zoneName, unknown);
    }
    format = NAMED_DATES.getOrDefault(format, format);
    boolean isKnown = format.matches("(?:DEFAULT|ISO8601|ABSOLUTE|DATE|UNIX|STRICT|.*\\$\\{).*|");
    return new Step(Kind.TIME, ' ', isKnown ? null : TimeFormat.inAnyLanguage(format));
  }

  private void addOnce(Kind kind) {
    steps.add(new Step(has(kind) ? Kind.ANY_TEXT : kind));
  }

  private boolean has(Kind kind) {
    return steps.stream().anyMatch(step -> step.kind() == kind);
  }

  private void literal(char c) {
    steps.add(new Step(Kind.LITERAL, c, null));
  }

  private static int closing(String pattern, int open) {
    char opening = pattern.charAt(open);
    char closing = opening == '(' ? ')' : '}';
    int depth = 0;
    for (int i = open; i < pattern.length(); i++) {
      depth += pattern.charAt(i) == opening ? 1 : pattern.charAt(i) == closing ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    throw new IllegalArgumentException(
        "the %s at character %d is never closed".formatted(opening, open + 1));
  }
}

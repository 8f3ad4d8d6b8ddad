package dev.logcensus.cli.layout;

import java.util.HashSet;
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
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{[^{}:]*(?::-?([^{}]*))?\\}");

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

  /** Each field of any text multiplies the ways to try a line, so only the first two may. */
  private static final int FIELDS_THAT_BACKTRACK = 2;

  private final StringBuilder regex = new StringBuilder();
  private final Set<String> groups = new HashSet<>();
  private final Layout layout;
  private @Nullable TimePattern times;
  private int freeFields;
  private boolean inAtomicGroup;
  private int lineBreakAt = -1;
  private int messageAt = -1;

  /** Throws IllegalArgumentException with the cause if the pattern cannot be used. */
  public LayoutPattern(String pattern) {
    String plain = pattern;
    for (Matcher match = PROPERTY.matcher(plain); match.find(); match = PROPERTY.matcher(plain)) {
      String value =
          match.group(1) == null || match.group(1).isBlank() ? "%property" : match.group(1);
      plain = plain.substring(0, match.start()) + value + plain.substring(match.end());
    }
    translate(plain);
    if (messageAt < 0) {
      throw new IllegalArgumentException("it has no %m, %msg or %message");
    }
    closeAtomicGroup();
    // A message of several lines puts the rest of the layout after its last line.
    int optionalAt = lineBreakAt >= 0 ? lineBreakAt : messageAt;
    regex
        .insert(optionalAt, "(?:")
        .append(" *|(?<rest>")
        .append(lineBreakAt >= 0 ? "" : ".*")
        .append("))");
    layout = new RegexLayout("the given pattern", regex.toString(), times);
  }

  Layout layout() {
    return layout;
  }

  boolean fitsMost(List<String> lines) {
    return lines.stream().filter(line -> layout.read(line) != null).count() * 2 > lines.size();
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
      } else if (match.lookingAt()) {
        at = conversion(pattern, match);
      } else {
        literal(pattern.charAt(at++));
      }
    }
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
    String option = "";
    for (boolean first = true; Chars.at(pattern, at) == '{'; first = false) {
      int close = closing(pattern, at);
      option = first ? pattern.substring(at + 1, close) : option;
      at = close + 1;
    }
    String padding = match.group(1).isEmpty() ? "" : " *";
    regex.append(padding);
    if (inner != null && !word.endsWith("Empty") && !word.equals("esb")) {
      translate(inner);
    } else if (word.isEmpty() && inner == null) {
      throw new IllegalArgumentException(
          "the %% at character %d begins no conversion".formatted(match.start() + 1));
    } else {
      field(word, option);
    }
    regex.append(padding);
    return at;
  }

  private void field(String word, String option) {
    switch (word) {
      case "d", "date" -> date(option);
      case "p", "le", "level" -> group("level", "[A-Za-z]++");
      case "c", "lo", "logger", "C", "class" -> group("logger", "\\S{1,300}?");
      case "m", "msg", "message" -> {
        closeAtomicGroup();
        messageAt = messageAt < 0 ? regex.length() : messageAt;
        group("message", ".*");
      }
      case "n" -> {
        if (messageAt < 0) {
          closeAtomicGroup();
          lineBreakAt = lineBreakAt < 0 ? regex.length() : lineBreakAt;
          regex.append('\n');
        }
      }
      case "ex",
          "exception",
          "throwable",
          "xEx",
          "xException",
          "xThrowable",
          "rEx",
          "rootException",
          "wEx",
          "nopex" -> {}
      default -> anyText();
    }
  }

  private void date(String option) {
    // Logback takes a zone after a comma, and quotes a pattern that has a comma of its own.
    String format =
        option.replaceFirst("\\s*,\\s*(?:UTC|GMT\\S*|[A-Z][a-z]+/\\S+)$", "").replace("\"", "");
    format = NAMED_DATES.getOrDefault(format, format);
    boolean isNamed = format.matches("(?:DEFAULT|ISO8601|ABSOLUTE|DATE|UNIX).*|");
    if (groups.contains("time")) {
      anyText();
      return;
    }
    times = isNamed ? null : new TimePattern(format);
    String shape =
        format
            .replaceAll("'[A-Za-z]+'", "T")
            .replaceAll("[yuYdHhkKmsSn]+|(?<!M)MM?(?!M)", "0")
            .replaceAll("[A-Za-z]+", "A")
            .replace("'", "");
    StringBuilder time = new StringBuilder();
    for (int i = 0; i < shape.length(); i++) {
      char c = shape.charAt(i);
      time.append(
          c == '0'
              ? "\\d+"
              : c == 'A' ? "[\\w+:-]{1,12}?" : c == ' ' ? " +" : Pattern.quote(String.valueOf(c)));
    }
    String anyNamed =
        "(?:\\d{4}-\\d\\d-\\d\\d[T ]|\\d\\d \\w{3} \\d{4} )?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z|[+-]\\d\\d:?\\d{0,2})?|\\d{10,13}";
    group("time", isNamed ? anyNamed : time.toString());
  }

  private void group(String name, String body) {
    closeAtomicGroup();
    regex.append(groups.add(name) ? "(?<" + name + ">" : "(?:").append(body).append(')');
  }

  private void anyText() {
    closeAtomicGroup();
    inAtomicGroup = ++freeFields > FIELDS_THAT_BACKTRACK;
    regex.append(inAtomicGroup ? "(?>" : "").append("[^\n]{0,1000}?");
  }

  private void closeAtomicGroup() {
    regex.append(inAtomicGroup ? ")" : "");
    inAtomicGroup = false;
  }

  private void literal(char c) {
    regex.append(Pattern.quote(String.valueOf(c)));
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

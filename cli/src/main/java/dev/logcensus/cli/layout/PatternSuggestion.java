package dev.logcensus.cli.layout;

import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.Timestamp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a {@code --pattern} for a line whose level was not read. */
public final class PatternSuggestion {
  /** A class and what separates it from the message, a little after the level and the time. */
  private static final Pattern LOGGER =
      Pattern.compile("(?<![\\w.])[a-z]\\w{0,40}(?:\\.\\w{1,40}){0,12}\\.[A-Z][\\w$]{0,80}");

  private static final int MOST_CHARACTERS_BEFORE_LOGGER = 60;
  private static final int LONGEST_HEADER = 300;
  private static final Pattern TOKEN =
      Pattern.compile("([\\p{L}\\p{N}][\\p{L}\\p{N}_.$@=-]*)|(?s:.)");
  private static final Pattern PUNCTUATION = Pattern.compile("[\\])}>]?[^\\p{L}\\p{N}\\[({\"']*");

  /** The conversion that stands for a stretch of the line. */
  private record Conversion(int start, int end, String text) {}

  private PatternSuggestion() {}

  /** Returns nothing unless the pattern reads the level of that line. */
  public static Optional<String> of(String line) {
    LooseHeader.ShownLevel level = LooseHeader.findLevel(line);
    if (level == null || line.startsWith("{") || line.stripLeading().matches("(?s)<[a-z].*")) {
      return Optional.empty();
    }
    List<Conversion> found = new ArrayList<>();
    found.add(new Conversion(level.start(), level.end(), "%p"));
    timeIn(line, level.end() + MOST_CHARACTERS_BEFORE_LOGGER).ifPresent(found::add);
    int end = found.stream().mapToInt(Conversion::end).max().orElseThrow();
    Matcher logger = LOGGER.matcher(line).region(0, Math.min(line.length(), LONGEST_HEADER));
    if (logger.find() && logger.start() <= end + MOST_CHARACTERS_BEFORE_LOGGER) {
      found.add(new Conversion(logger.start(), logger.end(), "%c"));
    }
    found.sort(Comparator.comparingInt(Conversion::start));
    // The next line's level may be longer or shorter.
    String pattern =
        join(line, found)
            .replaceFirst("( ?) *%p( ?) *", "$1%-5p$2")
            .replaceFirst("%-5p (?=[]|])", "%-5p");
    LineFields read = new LayoutPattern(pattern).layout().read(line);
    return read != null && read.hasLevel ? Optional.of(pattern) : Optional.empty();
  }

  private static Optional<Conversion> timeIn(String line, int limit) {
    for (int at = 0; at < Math.min(limit, line.length()); at++) {
      Timestamp time =
          Character.isLetterOrDigit(Chars.at(line, at - 1)) ? null : KnownTimes.at(line, at);
      if (time != null) {
        return Optional.of(new Conversion(at, at + time.text().length(), "%d"));
      }
    }
    return Optional.empty();
  }

  private static String join(String line, List<Conversion> conversions) {
    StringBuilder pattern = new StringBuilder();
    int at = 0;
    for (Conversion conversion : conversions) {
      if (conversion.start >= at) {
        pattern.append(between(line.substring(at, conversion.start))).append(conversion.text);
        at = conversion.end;
      }
    }
    Matcher rest = PUNCTUATION.matcher(line).region(at, line.length());
    return pattern + between(rest.lookingAt() ? rest.group() : "") + "%m%n";
  }

  /** Keeps punctuation, and has any text stand for each word. */
  private static String between(String text) {
    return TOKEN
        .matcher(text)
        .replaceAll(
            token ->
                token.group(1) != null
                    ? "%X"
                    : Matcher.quoteReplacement(
                        token.group().replaceAll("[\\\\%(){}$]", "\\\\$0").replace("\t", "\\t")));
  }
}

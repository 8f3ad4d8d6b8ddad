package dev.logcensus.cli.layout;

import dev.logcensus.cli.layout.Timestamp.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Matches timestamps of one format, written in the letters of {@code DateTimeFormatter}, with
 * {@code U} for a number of seconds or finer units since 1970. Unlike a formatter it only finds
 * where the numbers stand; {@link Timestamp} reads them.
 */
final class TimePattern {
  private static final int NO_MATCH = -1;
  private static final int LONGEST_TIME = 100;
  private static final String LETTERS = "yuYMLdHhkKmsSnaEXxZzVOU";
  private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
  private static final String DAYS = "montuewedthufrisatsun";

  /** Abbreviations with one meaning. A time with another is read in the local zone. */
  private static final Map<String, Integer> ZONE_HOURS =
      Map.ofEntries(
          Map.entry("Z", 0),
          Map.entry("UTC", 0),
          Map.entry("GMT", 0),
          Map.entry("CET", 1),
          Map.entry("CEST", 2),
          Map.entry("EET", 2),
          Map.entry("EEST", 3),
          Map.entry("MSK", 3),
          Map.entry("JST", 9),
          Map.entry("KST", 9),
          Map.entry("EST", -5),
          Map.entry("EDT", -4),
          Map.entry("MST", -7),
          Map.entry("MDT", -6),
          Map.entry("PST", -8),
          Map.entry("PDT", -7));

  private static final Set<String> OTHER_ZONES = Set.of("CST", "CDT", "IST", "BST", "AEST", "AEDT");

  /** A run of one letter, or with a count of 0 a character that stands for itself. */
  private record PatternToken(char symbol, int count, boolean isNumber) {
    PatternToken(char symbol, int count) {
      this(
          symbol,
          count,
          count > 0
              && ("yuYdHhkKmsSnU".indexOf(symbol) >= 0
                  || ("ML".indexOf(symbol) >= 0 && count < 3)));
    }
  }

  private final String pattern;
  private final PatternToken[] steps;

  /** Throws IllegalArgumentException for a letter that it does not know. */
  TimePattern(String pattern) {
    this.pattern = pattern;
    List<PatternToken> parsed = new ArrayList<>();
    boolean quoted = false;
    for (int i = 0; i < pattern.length(); ) {
      char symbol = pattern.charAt(i);
      int end = i + 1;
      if (symbol == '\'') {
        quoted = !quoted;
      } else if (!quoted && Character.isLetter(symbol)) {
        if (LETTERS.indexOf(symbol) < 0) {
          throw new IllegalArgumentException(
              "the letter %s in a date is not supported".formatted(symbol));
        }
        while (end < pattern.length() && pattern.charAt(end) == symbol) {
          end++;
        }
        parsed.add(new PatternToken(symbol, end - i));
      } else {
        parsed.add(new PatternToken(symbol, !quoted && (symbol == '[' || symbol == ']') ? 1 : 0));
      }
      i = end;
    }
    steps = parsed.toArray(new PatternToken[0]);
  }

  /** Returns the time that begins at {@code start}, or null if there is none of this pattern. */
  @Nullable Timestamp match(String line, int start) {
    if (start >= line.length() || !mayBeginWith(line.charAt(start))) {
      return null;
    }
    Timestamp time = new Timestamp();
    int at = start;
    int optionalFrom = NO_MATCH;
    for (int i = 0; i < steps.length; i++) {
      PatternToken step = steps[i];
      if (step.count > 0 && (step.symbol == '[' || step.symbol == ']')) {
        optionalFrom = step.symbol == '[' ? at : NO_MATCH;
        continue;
      }
      at = step.count == 0 ? literal(step.symbol, line, at) : field(i, line, start, at, time);
      if (at == NO_MATCH) {
        if (optionalFrom == NO_MATCH) {
          return null;
        }
        at = optionalFrom;
        while (i + 1 < steps.length && steps[i + 1].symbol != ']') {
          i++;
        }
      }
    }
    if (at == start || at - start > LONGEST_TIME || Chars.isDigit(Chars.at(line, at))) {
      return null;
    }
    time.text = line.substring(start, at);
    return time;
  }

  /** Returns the pattern without its optional parts, for a person. */
  @Override
  public String toString() {
    int optional = pattern.indexOf('[');
    return pattern.startsWith("U")
        ? "numbers since 1970"
        : optional < 0 ? pattern : pattern.substring(0, optional);
  }

  private boolean mayBeginWith(char first) {
    return steps.length > 0 && (!isNumber(0) || Chars.isDigit(first));
  }

  private boolean isNumber(int index) {
    return index >= 0 && index < steps.length && steps[index].isNumber;
  }

  private static int literal(char symbol, String line, int at) {
    if (Chars.at(line, at) != symbol) {
      return NO_MATCH;
    }
    // Syslog pads the day with a space.
    return symbol == ' ' && Chars.at(line, at + 1) == ' ' && Chars.isDigit(Chars.at(line, at + 2))
        ? at + 2
        : at + 1;
  }

  private int field(int index, String line, int start, int at, Timestamp time) {
    PatternToken step = steps[index];
    if (!isNumber(index)) {
      return step.symbol == 'M' || step.symbol == 'L' || step.symbol == 'E' || step.symbol == 'a'
          ? name(step.symbol, line, at, time)
          : zone(line, start, at, time);
    }
    int digits = Chars.skipDigits(line, at) - at;
    if (step.symbol == 'U') {
      if (digits != 10 && digits != 13 && digits != 16 && digits != 19) {
        return NO_MATCH;
      }
      time.place(Unit.EPOCH, at - start, 10);
      time.place(Unit.FRACTION, at - start + 10, digits - 10);
      return at + digits;
    }
    Unit unit = unitOf(step.symbol);
    int widest = unit == Unit.FRACTION ? 9 : unit == Unit.YEAR && step.count != 2 ? 4 : 2;
    boolean isFixed =
        unit == Unit.YEAR
            || (unit != Unit.FRACTION && (isNumber(index - 1) || isNumber(index + 1)));
    int taken = Math.min(digits, widest);
    if (taken < (isFixed ? widest : 1)) {
      return NO_MATCH;
    }
    time.place(unit, at - start, taken);
    return at + taken;
  }

  private static Unit unitOf(char symbol) {
    return switch (symbol) {
      case 'y', 'u', 'Y' -> Unit.YEAR;
      case 'M', 'L' -> Unit.MONTH;
      case 'd' -> Unit.DAY;
      case 'm' -> Unit.MINUTE;
      case 's' -> Unit.SECOND;
      case 'S', 'n' -> Unit.FRACTION;
      default -> Unit.HOUR;
    };
  }

  private static int name(char symbol, String line, int at, Timestamp time) {
    int end = Chars.skipLetters(line, at);
    if (symbol == 'a' ? end - at != 2 : end - at < 3) {
      return NO_MATCH;
    }
    String name = line.substring(at, Math.min(end, at + 3)).toLowerCase(Locale.ROOT);
    if (symbol == 'a') {
      time.halfDay = name.equals("am") ? 0 : name.equals("pm") ? 12 : -1;
      return time.halfDay < 0 ? NO_MATCH : end;
    }
    int place = (symbol == 'E' ? DAYS : MONTHS).indexOf(name);
    if (place % 3 != 0) {
      return NO_MATCH;
    }
    time.namedMonth = symbol == 'E' ? time.namedMonth : place / 3 + 1;
    return end;
  }

  private static int zone(String line, int start, int at, Timestamp time) {
    char sign = Chars.at(line, at);
    if (sign != '+' && sign != '-') {
      int end = Chars.skipLetters(line, at);
      if (end == at || end - at > 4) {
        return NO_MATCH;
      }
      String name = line.substring(at, end);
      Integer hours = ZONE_HOURS.get(name);
      if (hours != null) {
        time.zoneSign = 1;
        time.namedZoneMinutes = hours * 60;
      }
      return hours != null || OTHER_ZONES.contains(name) ? end : NO_MATCH;
    }
    int digits = Chars.skipDigits(line, at + 1) - at - 1;
    boolean hasColon =
        digits == 2 && Chars.at(line, at + 3) == ':' && Chars.skipDigits(line, at + 4) == at + 6;
    // After a space, a sign and two digits may as well begin the message.
    if (digits != 4 && !hasColon && (digits != 2 || Chars.at(line, at - 1) == ' ')) {
      return NO_MATCH;
    }
    int minutes = hasColon ? at + 4 : at + 3;
    int minuteDigits = hasColon || digits == 4 ? 2 : 0;
    time.zoneSign = sign == '+' ? 1 : -1;
    time.namedZoneMinutes = 0;
    time.place(Unit.ZONE_HOURS, at + 1 - start, 2);
    time.place(Unit.ZONE_MINUTES, minutes - start, minuteDigits);
    return minutes + minuteDigits;
  }
}

package dev.logcensus.internal.time;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one part of a time. {@link CalendarStep} reads the date, the hour and the minute. */
interface TimeStep {
  int NO_MATCH = -1;

  /** Returns where the part that begins at {@code at} ends, or NO_MATCH. */
  int read(String line, int at, TimeFields fields);

  static int digitsEnd(String line, int from, int most) {
    int end = from;
    while (end < line.length()
        && end - from < most
        && line.charAt(end) >= '0'
        && line.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  /** Text that stands for itself. */
  record Literal(String text) implements TimeStep {
    @Override
    public int read(String line, int at, TimeFields fields) {
      return line.startsWith(text, at) ? at + text.length() : NO_MATCH;
    }
  }

  /** The digits of the seconds, or of their fraction. */
  record Seconds(boolean isFraction) implements TimeStep {
    @Override
    public int read(String line, int at, TimeFields fields) {
      int end = digitsEnd(line, at, isFraction ? 9 : 2);
      if (end == at) {
        return NO_MATCH;
      }
      if (isFraction) {
        fields.fraction = fields.span(at, end);
      } else {
        fields.seconds = fields.span(at, end);
      }
      return end;
    }
  }

  /** Seconds or finer units since 1970, from the year 2001 on. A smaller number is a duration. */
  record Epoch() implements TimeStep {
    private static final Pattern WITH_EXPONENT =
        Pattern.compile("[1-9]\\.\\d{1,18}[eE]\\+?(0?9|12)");

    @Override
    public int read(String line, int at, TimeFields fields) {
      int end = digitsEnd(line, at, 20);
      Matcher number = end == at + 1 ? WITH_EXPONENT.matcher(line).region(at, line.length()) : null;
      if (number != null && number.lookingAt()) {
        boolean isMillis = number.group(1).equals("12");
        fields.epochMillis =
            new BigDecimal(number.group()).movePointRight(isMillis ? 0 : 3).longValue();
        return number.end();
      }
      if (end - at < 10 || (end - at) % 3 != 1) {
        return NO_MATCH;
      }
      fields.epochMillis = 1000 * Long.parseLong(line, at, at + 10, 10);
      fields.fraction = fields.span(at + 10, end);
      return end;
    }
  }

  /** An offset, or the abbreviation of a zone. */
  record Zone() implements TimeStep {
    /** After a space, a sign and two digits may as well begin the message. */
    private static final Pattern FORM =
        Pattern.compile(
            "(?:(?:GMT|UTC)?(?<offset>[+-]\\d\\d:?\\d\\d|(?<! )[+-]\\d\\d)(?!\\d)|[A-Z]{1,4}(?![A-Za-z]))");

    private static final Map<String, Integer> HOURS =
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

    /** These have several meanings, so a time with one of them is read in the local zone. */
    private static final Set<String> AMBIGUOUS = Set.of("CST", "CDT", "IST", "BST", "AEST", "AEDT");

    @Override
    public int read(String line, int at, TimeFields fields) {
      if (at == line.length() || "+-ZUGCEMJKPIBA".indexOf(line.charAt(at)) < 0) {
        return NO_MATCH;
      }
      Matcher zone = FORM.matcher(line).region(at, line.length()).useTransparentBounds(true);
      if (!zone.lookingAt()) {
        return NO_MATCH;
      }
      Integer hours = HOURS.get(zone.group());
      if (hours != null) {
        fields.offset = ZoneOffset.ofHours(hours);
      } else if (zone.group("offset") != null) {
        try {
          fields.offset = ZoneOffset.of(zone.group("offset"));
        } catch (DateTimeException tooLarge) {
          return NO_MATCH;
        }
      } else if (!AMBIGUOUS.contains(zone.group())) {
        return NO_MATCH;
      }
      fields.zone = fields.span(at, zone.end());
      return zone.end();
    }
  }
}

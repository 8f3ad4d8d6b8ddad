package dev.logcensus.internal.rules;

import dev.logcensus.internal.text.DurationParser;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the numbers, flags, durations and sizes in a rules file from the text as typed, without
 * YAML's own type guessing.
 */
final class Scalars {
  /** The bounds on digits keep BigDecimal's arithmetic small. */
  private static final Pattern QUANTITY =
      Pattern.compile(
          "(\\+?(?:\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})(?:e[-+]?\\d{1,2})?)([a-z%]*)");

  private static final Pattern DIGIT_GROUP =
      Pattern.compile("(?<=\\d)(?:_|[ '](?=\\d{3}(?!\\d)))|(?<=\\d) (?=[a-z%])");

  /** 1.000 and 1,000 are one in some countries and a thousand in others. */
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}[a-z]*");

  private static final Map<String, BigDecimal> NO_UNIT = units("=1");
  private static final Map<String, BigDecimal> SHARE = units("=1", "%=0.01");
  private static final Map<String, BigDecimal> BYTES =
      units(",b=1", "k,kb,ki,kib=1024", "m,mb,mi,mib=1048576", "g,gb,gi,gib=1073741824");

  private Scalars() {}

  static long weight(YamlValue value) throws InvalidRulesException {
    BigDecimal weight = quantity(value, NO_UNIT, 1, LogType.MAX_WEIGHT);
    if (weight == null || weight.stripTrailingZeros().scale() > 0) {
      throw value.mustBe(
          "a whole number from 1 to 1000000", "To leave events out, write 'ignore: true'.");
    }
    return weight.longValue();
  }

  static int count(YamlValue value, int most) throws InvalidRulesException {
    BigDecimal count = quantity(value, NO_UNIT, 0, most);
    if (count == null || count.stripTrailingZeros().scale() > 0) {
      throw value.mustBe("a whole number from 0 to " + most, "Write 0 for none.");
    }
    return count.intValue();
  }

  static double epsilon(YamlValue value) throws InvalidRulesException {
    BigDecimal epsilon = quantity(value, SHARE, 0.0001, 0.1);
    if (epsilon == null) {
      throw value.mustBe("a number from 0.0001 to 0.1", "Write it with a point, as in 0.001.");
    }
    return epsilon.doubleValue();
  }

  static Duration duration(YamlValue value) throws InvalidRulesException {
    return DurationParser.parse(withoutDigitGroups(value).replaceFirst("^\\+", ""))
        .filter(time -> time.toMillis() >= 1000 && time.compareTo(Duration.ofDays(3_650)) <= 0)
        .orElseThrow(
            () ->
                value.mustBe(
                    "a time from 1s to 3650d",
                    "Give a number and its unit, as in 30s, 5m, 1h or 31d."));
  }

  static long size(YamlValue value) throws InvalidRulesException {
    BigDecimal bytes = quantity(value, BYTES, 0x1p10, 0x1p40);
    if (bytes == null) {
      throw value.mustBe(
          "a size from 1KB to 1024GB", "Give one number and its unit, as in 256MB or 2GB.");
    }
    return bytes.longValue();
  }

  static boolean flag(YamlValue value) throws InvalidRulesException {
    return switch (value.text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "on", "1" -> true;
      case "false", "no", "n", "off", "0" -> false;
      default ->
          throw value.mustBe(
              "true or false", Spelling.suggest(value.text(), List.of("true", "false")));
    };
  }

  /** Returns the number times its unit, or null if there is no such thing from min to max. */
  private static @Nullable BigDecimal quantity(
      YamlValue value, Map<String, BigDecimal> units, double min, double max)
      throws InvalidRulesException {
    Matcher parts = QUANTITY.matcher(withoutDigitGroups(value));
    BigDecimal unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      return null;
    }
    BigDecimal quantity = new BigDecimal(parts.group(1)).multiply(unit);
    return quantity.doubleValue() >= min && quantity.doubleValue() <= max ? quantity : null;
  }

  private static String withoutDigitGroups(YamlValue value) throws InvalidRulesException {
    String text = DIGIT_GROUP.matcher(value.text().toLowerCase(Locale.ROOT)).replaceAll("");
    if (AMBIGUOUS.matcher(text).matches()) {
      throw value.error(
          value.label()
              + " is ambiguous: "
              + Spelling.quote(value.text())
              + " may have decimals or thousands",
          "Write it without the separator.");
    }
    return text;
  }

  /** Each definition is {@code spelling,spelling=factor}. */
  private static Map<String, BigDecimal> units(String... definitions) {
    Map<String, BigDecimal> units = new HashMap<>();
    for (String definition : definitions) {
      String[] sides = definition.split("=", 2);
      for (String spelling : sides[0].split(",", -1)) {
        units.put(spelling, new BigDecimal(sides[1]));
      }
    }
    return Map.copyOf(units);
  }
}

package dev.logcensus.internal.rules;

import com.dynatrace.hash4j.hashing.Hashing;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The share of a statement's events that is written.
 *
 * @param key the MDC key whose value decides, or null to decide for each event by itself
 */
public record Sample(double percent, @Nullable String key) implements Remedy {
  private static final Pattern FORM = Pattern.compile("(\\d{0,3}(?:\\.\\d{1,4})?)(?<=\\d)\\h?%");
  private static final Pattern KEY = Pattern.compile("[^\\s,;{}%$]{1,100}");

  /**
   * Reads a share such as {@code 5%}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Sample parse(String typed, @Nullable String key) {
    Matcher form = FORM.matcher(typed.strip());
    double percent = form.matches() ? Double.parseDouble(form.group(1)) : -1;
    if (percent < 0 || percent > 100) {
      throw new IllegalArgumentException(
          "a sample is a share from 0% to 100% with its percent sign, such as 5% or 0.1%, not "
              + Spelling.quote(typed));
    }
    if (key != null && !KEY.matcher(key).matches()) {
      throw new IllegalArgumentException(
          "the key of a sample is the name of one MDC key, such as traceId, not "
              + Spelling.quote(key));
    }
    return new Sample(percent, key);
  }

  /**
   * Whether the events with this value of the key are written. The answer is the same in every JVM
   * and release, and a larger sample has all of a smaller one.
   */
  public boolean keeps(String value) {
    return keeps(Hashing.komihash5_0().hashCharsToLong(value));
  }

  /** The same for a number that is spread evenly over all longs. */
  public boolean keeps(long spread) {
    return (double) (spread >>> 11) * 0x1p-53 < percent / 100;
  }

  @Override
  public String describe() {
    return "sampled at " + share() + (key == null ? "" : " of the values of " + key);
  }

  @Override
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>(Map.of("sample", share()));
    if (key != null) {
      settings.put("key", key);
    }
    return settings;
  }

  private String share() {
    return BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString() + "%";
  }
}

package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an operator asks of a limit. The JMX operation takes it as text: a rate such as {@code 1/s},
 * or settings such as {@code traces=1/m} and {@code sample=5% key=traceId level=WARN}.
 *
 * @param level the lowest that the limit takes, as in the rules. Null for the remedy's usual ones
 */
public record LimitTerms(Remedy remedy, @Nullable Level level) {
  /** Comes before a logger's name, where the operations take that in place of an id. */
  public static final String LOGGER = "logger=";

  private static final Set<String> KEYS = Set.of("rate", "traces", "sample", "key", "level");

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  public static LimitTerms parse(@Nullable String typed) {
    if (typed == null || !typed.contains("=")) {
      return new LimitTerms(Rate.parse(typed), null);
    }
    Map<String, String> settings = new HashMap<>();
    for (String setting : typed.strip().split("[\\s,]+(?=\\w+=)", -1)) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2
          || !KEYS.contains(parts[0])
          || settings.put(parts[0], parts[1]) != null) {
        throw notTerms(typed);
      }
    }
    String level = settings.remove("level");
    String sample = settings.remove("sample");
    Remedy remedy =
        sample != null
            ? Sample.parse(sample, settings.remove("key"))
            : settings.containsKey("traces")
                ? new TraceRate(Rate.parse(settings.remove("traces")))
                : Rate.parse(settings.remove("rate"));
    if (!settings.isEmpty()) {
      throw notTerms(typed);
    }
    return new LimitTerms(
        remedy, level == null ? null : Level.parse(level).orElseThrow(() -> notTerms(typed)));
  }

  /** Returns the rule with these terms for an id, which may be empty, and a logger. */
  public LimitRule ruleFor(String id, LoggerPattern logger) {
    return new LimitRule(
        id,
        List.of(logger),
        LimitRule.levelsFrom(level == null ? Level.TRACE : level, remedy),
        remedy);
  }

  /** Says why the limit would do nothing to this statement, if that is so. */
  public Optional<String> whyIdleOn(Statement statement) {
    String id = statement.hexId();
    if (!ruleFor(id, LoggerPattern.ALL).levels().contains(statement.level())) {
      return Optional.of(
          level == null || level.compareTo(statement.level()) < 0
              ? "%s logs at %s, which a sample spares unless you name that level"
                  .formatted(id, statement.level())
              : "%s logs at %s, which is below the level %s"
                  .formatted(id, statement.level(), level));
    }
    return remedy instanceof TraceRate && statement.exception() == null
        ? Optional.of(id + " logs no exception, and so has no stack traces")
        : Optional.empty();
  }

  /** Returns the text that {@link #parse} reads. */
  @Override
  public String toString() {
    if (remedy instanceof Rate rate && level == null) {
      return rate.toString().replace(" ", "");
    }
    List<String> settings = new ArrayList<>();
    remedy.settings().forEach((key, value) -> settings.add(key + "=" + value));
    return String.join(" ", settings) + (level == null ? "" : " level=" + level);
  }

  private static IllegalArgumentException notTerms(String typed) {
    return new IllegalArgumentException(
        "a limit is one of '1/s', 'traces=1/m' and 'sample=5% key=traceId', and may add"
            + " 'level=WARN', not "
            + Spelling.quote(typed));
  }
}

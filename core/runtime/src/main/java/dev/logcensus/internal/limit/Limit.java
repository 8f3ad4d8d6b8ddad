package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The terms of one statement's rate limit.
 *
 * @param endsAt when it ends, by the steady clock
 * @param knownCauses the ids of the exception causes that the statement had before, which are not
 *     new
 */
record Limit(Rate rate, long endsAt, Set<Long> knownCauses) {
  /** Stands for the cause of an event without an exception. */
  static final long NO_CAUSE = 0;

  private static final long NEVER = Long.MAX_VALUE;

  static Limit of(LimitRule rule) {
    return new Limit(rule.rate(), NEVER, Set.of());
  }

  /** Creates a limit for a statement that has a row in {@code summary}. */
  static Limit of(Rate rate, long endsAt, Statement statement, Summary summary) {
    Set<Long> causes = new HashSet<>(Set.of(NO_CAUSE));
    summary.causes().of(statement).forEach(count -> causes.add(count.cause().id()));
    return new Limit(rate, endsAt, causes);
  }

  /** Whether an operator has set this, as opposed to the rules file. */
  boolean isTemporary() {
    return endsAt != NEVER;
  }

  /** Completes the sentence "The statement is ...". */
  String describe(long nowMillis) {
    return (rate.isMute() ? "muted" : "limited to " + rate)
        + (isTemporary() ? " for " + timeLeft(nowMillis) : " by the rules file");
  }

  /** Formats the time left to the nearest second, such as 1h 30m. */
  private String timeLeft(long nowMillis) {
    Duration left = Duration.ofSeconds(Math.max(1, (endsAt - nowMillis + 500) / 1000));
    return Stream.of(
            left.toDays() + "d",
            left.toHoursPart() + "h",
            left.toMinutesPart() + "m",
            left.toSecondsPart() + "s")
        .filter(part -> !part.startsWith("0"))
        .collect(Collectors.joining(" "));
  }
}

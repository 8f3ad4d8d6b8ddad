package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One limit that is in force, from the rules file or from an operator. A limit that stays through a
 * change of the others stays the same object.
 */
final class Limit {
  private static final long NEVER = Long.MAX_VALUE;

  /** 2^64 divided by the golden ratio. Its multiples, and every n-th of them, are spread evenly. */
  private static final long EVEN_STEP = 0x9e3779b97f4a7c15L;

  final LimitRule rule;

  /** The one statement that an operator has named, if so. */
  final @Nullable Statement statement;

  /** When it ends, by the steady clock. */
  final long endsAt;

  /** The {@linkplain #mark marks} of the causes that its statements had before it was set. */
  private final Set<Long> knownCauses = new HashSet<>();

  private final AtomicLong eventsWithoutKey = new AtomicLong();

  /** Makes a limit of the rules file. */
  Limit(LimitRule rule) {
    this.rule = rule;
    this.statement = null;
    this.endsAt = NEVER;
  }

  /** Makes an operator's limit. {@code summary} says which causes are not new. */
  Limit(LimitRule rule, @Nullable Statement statement, long endsAt, Summary summary) {
    this.rule = rule;
    this.statement = statement;
    this.endsAt = endsAt;
    for (Row row : summary.rows()) {
      Statement known = row.statement();
      if (rule.matches(known.logger(), known)) {
        knownCauses.add(mark(known, null));
        summary.causes().of(known).forEach(count -> knownCauses.add(mark(known, count.cause())));
      }
    }
  }

  /** Whether an operator has set this, as opposed to the rules file. */
  boolean isTemporary() {
    return endsAt != NEVER;
  }

  boolean hasEnded(Ticker ticker) {
    return isTemporary() && ticker.steadyMillis() >= endsAt;
  }

  /** Whether the statement had this cause before an operator limited it. */
  boolean knows(Statement limited, @Nullable Cause cause) {
    return knownCauses.contains(mark(limited, cause));
  }

  /** Of a sample: whether it has an event with this value of its key, or with none. */
  boolean keeps(@Nullable String value) {
    Sample sample = (Sample) rule.remedy();
    return (value == null || value.isEmpty())
        ? sample.keeps(eventsWithoutKey.getAndIncrement() * EVEN_STEP)
        : sample.keeps(value);
  }

  /** Returns a sentence, after a space, if a sample has met events without its key. */
  String missingKeys() {
    long events = eventsWithoutKey.get();
    String key = rule.remedy() instanceof Sample sample ? sample.key() : null;
    return events > 0 && key != null
        ? " Events without %s are sampled one by one: %d so far.".formatted(key, events)
        : "";
  }

  /** Names what it is for, as the subject of a sentence. */
  String subject() {
    return statement != null
        ? "statement " + statement.hexId()
        : (rule.id().isEmpty() ? "" : "statement ") + rule.scope();
  }

  /** Completes the sentence "The statement is ...". */
  String describe(long nowMillis) {
    return rule.remedy().describe()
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

  private static long mark(Statement statement, @Nullable Cause cause) {
    return statement.id() + (cause == null ? 0 : cause.id());
  }
}

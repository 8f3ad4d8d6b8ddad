package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Remedy;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Suppressions;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells users which statements are limited at one moment, and on what terms. */
public final class LimitListing {
  private final LimitSet limits;
  private final Collection<Allowance> allowances;
  private final Map<Limit, LimitNotices> shared;
  private final long nowMillis;

  LimitListing(
      LimitSet limits,
      Collection<Allowance> allowances,
      Map<Limit, LimitNotices> shared,
      long nowMillis) {
    this.limits = limits;
    this.allowances = allowances;
    this.shared = shared;
    this.nowMillis = nowMillis;
  }

  /**
   * Marks the statements that are limited by their id, or of which a limit is holding some back.
   */
  public void markLimited(Summary copy) {
    Suppressions marks = copy.suppressions();
    for (Limit limit : limits.all) {
      if (limit.statement != null) {
        marks.markLimited(limit.statement.id());
      }
    }
    for (Allowance allowance : allowances) {
      if (allowance.notices.hasBegun() || !allowance.notices.limit.rule.id().isEmpty()) {
        marks.markLimited(allowance.statement.id());
      }
    }
    if (shared.isEmpty()) {
      return;
    }
    for (Row row : copy.rows()) {
      Statement statement = row.statement();
      Suppressed held = marks.of(statement);
      if ((held.events() > 0 && has(Sample.class, statement))
          || (held.traces() > 0 && has(TraceRate.class, statement))) {
        marks.markLimited(statement.id());
      }
    }
  }

  /**
   * Returns a line for each of an operator's limits, each statement that a wider rate is holding
   * back, and each rule.
   */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    for (Limit limit : limits.temporary()) {
      lines.add(
          limit.statement == null
              ? describe("Set for now: ", limit)
              : describe(limit.statement, limit));
    }
    allowances.stream()
        .filter(it -> it.notices.limit.statement == null && it.notices.hasBegun())
        .filter(it -> it.isConfirmed.getAsBoolean())
        .forEach(it -> lines.add(describe(it.statement, it.notices.limit)));
    for (Limit limit : limits.all) {
      if (!limit.isTemporary()) {
        lines.add(
            ruleHiding(limit.rule).map(limit.rule::hiddenBy).orElse(describe("Rule: ", limit)));
      }
    }
    return lines.stream().map(Printable::of).toList();
  }

  /** Returns a sentence for each limit that a statement has, after its own were lifted. */
  public List<String> remaining(Statement statement) {
    return limits.limitsOf(statement).stream()
        .map(
            limit ->
                "It is still %s: %s to lift it."
                    .formatted(
                        limit.describe(nowMillis),
                        limit.isTemporary()
                            ? "name the logger " + limit.rule.loggers().get(0)
                            : "remove that rule"))
        .toList();
  }

  private boolean has(Class<? extends Remedy> kind, Statement statement) {
    return limits.limitOf(kind, statement.logger(), statement) != null;
  }

  private String describe(String prefix, Limit limit) {
    LimitNotices notices = shared.get(limit);
    String text = prefix + limit.rule.scope() + " is " + limit.describe(nowMillis);
    return notices == null ? text : text + ", " + soFar(notices) + "." + limit.missingKeys();
  }

  private String describe(Statement statement, Limit limit) {
    LimitNotices notices = shared.get(limit);
    long byRate =
        allowances.stream()
            .filter(allowance -> allowance.statement.id() == statement.id())
            .mapToLong(allowance -> allowance.notices.total())
            .sum();
    return "%s is %s, %s: %s %s %s%s"
        .formatted(
            statement.hexId(),
            limit.describe(nowMillis),
            notices == null ? byRate + " suppressed so far" : soFar(notices),
            statement.level(),
            statement.logger(),
            statement.template(),
            limit.missingKeys().isEmpty() ? "" : "." + limit.missingKeys());
  }

  private static String soFar(LimitNotices notices) {
    return notices.total() + (notices.isOfTraces() ? " omitted so far" : " suppressed so far");
  }

  /** Returns an earlier rule that takes all of this one's statements, or the one that it names. */
  private Optional<LimitRule> ruleHiding(LimitRule rule) {
    boolean namesOne = !rule.id().isEmpty() && rule.remedy() instanceof Rate;
    return limits
        .rules
        .limitHiding(rule)
        .or(
            () ->
                allowances.stream()
                    .filter(it -> namesOne && rule.matches(it.logger, it.statement))
                    .map(it -> it.notices.limit)
                    .filter(first -> !first.isTemporary() && !first.rule.equals(rule))
                    .map(first -> first.rule)
                    .findFirst());
  }
}

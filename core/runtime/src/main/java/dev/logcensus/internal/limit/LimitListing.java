package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Tells users which statements are limited at one moment, and on what terms. */
public final class LimitListing {
  private final LimitSet limits;
  private final Collection<Allowance> allowances;
  private final long nowMillis;

  LimitListing(LimitSet limits, Collection<Allowance> allowances, long nowMillis) {
    this.limits = limits;
    this.allowances = allowances;
    this.nowMillis = nowMillis;
  }

  /** Marks the statements that are limited by their id, or whose events a rule is suppressing. */
  public void markLimited(Summary copy) {
    limits
        .temporaryStatements()
        .forEach(statement -> copy.suppressions().markLimited(statement.id()));
    for (Allowance allowance : allowances) {
      if (allowance.notices.hasBegun()
          || limits
              .ruleOf(allowance.logger, allowance.statement)
              .filter(rule -> !rule.id().isEmpty())
              .isPresent()) {
        copy.suppressions().markLimited(allowance.statement.id());
      }
    }
  }

  /**
   * Returns a line for each temporary limit, each statement that a rule is holding back, and each
   * rule.
   */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    limits.temporary().values().forEach(set -> lines.add(describe(set.statement(), set.limit())));
    allowances.stream()
        .filter(allowance -> !allowance.limit.isTemporary() && allowance.notices.hasBegun())
        .filter(allowance -> allowance.isConfirmed.getAsBoolean())
        .forEach(allowance -> lines.add(describe(allowance.statement, allowance.limit)));
    for (LimitRule rule : limits.rules().limits()) {
      lines.add(
          ruleHiding(rule)
              .map(rule::hiddenBy)
              .orElse("Rule: " + rule.scope() + " is " + Limit.of(rule).describe(0)));
    }
    return lines.stream().map(Printable::of).toList();
  }

  /** Completes the sentence "The statement is ...", if it is limited. */
  public Optional<String> termsOf(Statement statement) {
    return Optional.ofNullable(limits.limitOf(statement.logger(), statement))
        .map(limit -> limit.describe(nowMillis));
  }

  private String describe(Statement statement, Limit limit) {
    long suppressed =
        allowances.stream()
            .filter(allowance -> allowance.statement.id() == statement.id())
            .mapToLong(allowance -> allowance.notices.total())
            .sum();
    return "%s is %s, %s suppressed so far: %s %s %s"
        .formatted(
            statement.hexId(),
            limit.describe(nowMillis),
            suppressed,
            statement.level(),
            statement.logger(),
            statement.template());
  }

  /** Returns an earlier rule that takes all of this one's statements, or the one that it names. */
  private Optional<LimitRule> ruleHiding(LimitRule rule) {
    return limits
        .rules()
        .limitHiding(rule)
        .or(
            () ->
                allowances.stream()
                    .filter(it -> !rule.id().isEmpty() && rule.matches(it.logger, it.statement))
                    .flatMap(it -> limits.ruleOf(it.logger, it.statement).stream())
                    .filter(first -> !first.equals(rule))
                    .findFirst());
  }
}

package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Remedy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the limits that are in force at one time. Immutable. */
public final class LimitSet {
  static final LimitSet NONE = new LimitSet(Rules.DEFAULT, List.of());

  final Rules rules;

  /**
   * In the order in which they apply: an operator's for one statement, then an operator's for
   * loggers with the latest first, and then those of the rules.
   */
  final List<Limit> all;

  private LimitSet(Rules rules, List<Limit> all) {
    this.rules = rules;
    this.all = all;
  }

  /**
   * Returns the first limit with this kind of remedy that is for the statement.
   *
   * @param logger the name as the framework has it
   */
  @Nullable Limit limitOf(Class<? extends Remedy> kind, String logger, Statement statement) {
    return first(kind, logger, statement.level(), rule -> rule.matches(logger, statement));
  }

  /**
   * The same for an event whose statement is not known yet. It has a limit only if every statement
   * that it may prove to be has that one.
   */
  @Nullable Limit limitOfAll(Class<? extends Remedy> kind, String logger, Level level) {
    Limit first = first(kind, logger, level, rule -> rule.covers(logger, level));
    return first != null && first.rule.id().isEmpty() ? first : null;
  }

  /** Returns a statement's limits, at most one of each kind. */
  List<Limit> limitsOf(Statement statement) {
    return Stream.of(TraceRate.class, Sample.class, Rate.class)
        .flatMap(kind -> Stream.ofNullable(limitOf(kind, statement.logger(), statement)))
        .toList();
  }

  List<Limit> temporary() {
    return all.stream().filter(Limit::isTemporary).toList();
  }

  LimitSet with(Rules next) {
    Map<LimitRule, Limit> standing = new HashMap<>();
    all.stream().filter(it -> !it.isTemporary()).forEach(it -> standing.put(it.rule, it));
    List<Limit> limits = new ArrayList<>(temporary());
    next.limits().stream()
        .distinct()
        .forEach(it -> limits.add(standing.computeIfAbsent(it, Limit::new)));
    return new LimitSet(next, limits);
  }

  /** Adds an operator's limit, in place of any of its kind for the same statement or loggers. */
  LimitSet with(Limit added) {
    LimitRule rule = added.rule;
    List<Limit> limits = new ArrayList<>(all);
    limits.removeIf(
        it ->
            it.isTemporary()
                && it.rule.remedy().getClass().equals(rule.remedy().getClass())
                && it.rule.id().equals(rule.id())
                && it.rule.loggers().equals(rule.loggers()));
    int named = (int) limits.stream().filter(it -> it.statement != null).count();
    limits.add(named, added);
    return new LimitSet(rules, limits);
  }

  LimitSet without(Collection<Limit> removed) {
    return removed.isEmpty()
        ? this
        : new LimitSet(rules, all.stream().filter(it -> !removed.contains(it)).toList());
  }

  private @Nullable Limit first(
      Class<? extends Remedy> kind, String logger, Level level, Predicate<LimitRule> applies) {
    // Events that the rules ignore are not counted, so they could only be suppressed in silence.
    if (!rules.classify(logger, level).ignored()) {
      for (Limit limit : all) {
        if (kind.isInstance(limit.rule.remedy()) && applies.test(limit.rule)) {
          return limit;
        }
      }
    }
    return null;
  }
}

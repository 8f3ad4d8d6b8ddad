package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the rate limits that are in force at one time. Immutable.
 *
 * @param temporary an operator's limits by statement id, which take precedence over the rules
 */
public record LimitSet(Rules rules, Map<Long, Temporary> temporary) {
  static final LimitSet NONE = new LimitSet(Rules.DEFAULT, Map.of());

  /** A limit that an operator has set. */
  record Temporary(Statement statement, Limit limit) {}

  boolean isEmpty() {
    return temporary.isEmpty() && rules.limits().isEmpty();
  }

  /** {@code logger} is the name as the framework has it. */
  @Nullable Limit limitOf(String logger, Statement statement) {
    // Events that the rules ignore are not counted, so they could only be suppressed in silence.
    if (rules.classify(logger, statement.level()).ignored()) {
      return null;
    }
    Temporary set = temporary.get(statement.id());
    if (set != null) {
      return set.limit;
    }
    return ruleOf(logger, statement).map(Limit::of).orElse(null);
  }

  Optional<LimitRule> ruleOf(String logger, Statement statement) {
    return rules.limits().stream().filter(rule -> rule.matches(logger, statement)).findFirst();
  }

  Stream<Statement> temporaryStatements() {
    return temporary.values().stream().map(Temporary::statement);
  }

  LimitSet with(Temporary added) {
    Map<Long, Temporary> more = new TreeMap<>(temporary);
    more.put(added.statement.id(), added);
    return new LimitSet(rules, more);
  }

  LimitSet without(Predicate<Temporary> isRemoved) {
    Map<Long, Temporary> fewer = new TreeMap<>(temporary);
    return fewer.values().removeIf(isRemoved) ? new LimitSet(rules, fewer) : this;
  }
}

package dev.logcensus.agent;

import dev.logcensus.agent.launch.Agent;
import dev.logcensus.internal.engine.Census;
import dev.logcensus.internal.rules.RulesSource;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Rules that turn up after the start. Those named to the agent come first, then those of an
 * appender that stands by, then a file that only the application's class loader can see.
 */
final class RulesChoice implements BiConsumer<String, ClassLoader> {
  private final Census census;
  private Census.@Nullable User current;
  private boolean named;
  private boolean closed;

  RulesChoice(Census census, boolean named) {
    this.census = census;
    this.named = named;
  }

  /** From a later attach. */
  synchronized void name(RulesSource rules) {
    named = true;
    use(rules);
  }

  /** From an appender; the name is empty if it has none. */
  @Override
  public void accept(String name, ClassLoader application) {
    offer(RulesSource.locate(name, application), true);
  }

  /** From a framework's loader, such as that of a Spring Boot jar. */
  void search(ClassLoader application) {
    offer(RulesSource.locate(null, application), false);
  }

  void warnOfError() {
    String error = census.backend().rulesError();
    if (!error.isEmpty()) {
      Agent.warn("is counting, but not by these rules: " + error);
    }
  }

  synchronized void close() {
    closed = true;
    if (current != null) {
      census.leave(current);
    }
  }

  private synchronized void offer(RulesSource rules, boolean replaces) {
    if (!named && !closed && rules.isNamed() && (replaces || current == null)) {
      use(rules);
    }
  }

  private void use(RulesSource rules) {
    Census.User previous = current;
    Census.User next = () -> rules;
    current = next;
    census.join(next);
    if (previous != null) {
      census.leave(previous);
    }
    if (previous == null || !previous.rules().equals(rules)) {
      warnOfError();
    }
  }
}

package dev.logcensus.agent;

import dev.logcensus.agent.launch.Agent;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.rules.RulesSource;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which rules the agent follows when it learns of several. Those in the agent's options
 * come first, then those of an appender that stands by, then a file that only the application's
 * class loader can see.
 */
final class RulesChoice implements BiConsumer<String, ClassLoader> {
  private static final List<String> EXECUTABLE_JAR_RULES =
      List.of("BOOT-INF/classes/logcensus.yaml", "WEB-INF/classes/logcensus.yaml");

  private final Census census;
  private Census.@Nullable User current;
  private boolean named;
  private boolean closed;
  private String reportedError = "";

  RulesChoice(Census census, boolean named) {
    this.census = census;
    this.named = named;
  }

  /** Takes the rules that a later attach names. */
  synchronized void name(RulesSource rules) {
    named = true;
    use(rules);
  }

  /** Takes the rules of an appender that stands by. The name is empty if it has none. */
  @Override
  public void accept(String name, ClassLoader application) {
    offer(RulesSource.locate(name, application), true);
  }

  /**
   * Looks where a Spring Boot jar or war keeps its resources. Its own class loader does not exist
   * yet, and looking now has the rules in force from the first event.
   */
  void searchExecutableJar() {
    for (String resource : EXECUTABLE_JAR_RULES) {
      if (ClassLoader.getSystemResource(resource) != null) {
        offer(RulesSource.locate("classpath:" + resource, null), false);
      }
    }
  }

  /**
   * Looks in a framework's class loader, such as that of a web application. The caller is a log
   * call, so finding, reading and parsing the file are left to the census's thread.
   */
  void search(ClassLoader application) {
    census.submit(new RulesSearch(application));
  }

  /** This is a class because the log call would have to link a lambda. */
  private final class RulesSearch implements Runnable {
    private final ClassLoader application;

    RulesSearch(ClassLoader application) {
      this.application = application;
    }

    @Override
    public void run() {
      offer(RulesSource.locate(null, application), false);
    }
  }

  /** Prints each problem once. */
  synchronized void warnOfError() {
    String error = census.engine().rulesError();
    if (!error.isEmpty() && !error.equals(reportedError)) {
      Agent.warn("is counting, but not by these rules: " + error);
    }
    reportedError = error;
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
    census.join(next);
    current = next;
    if (previous != null) {
      census.leave(previous);
    }
    warnOfError();
  }
}

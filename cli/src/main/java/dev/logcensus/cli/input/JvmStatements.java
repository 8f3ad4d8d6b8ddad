package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request.Operation;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.rules.LimitTerms;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Limits and tails single statements of a running JVM, in each of its censuses that has them. */
public final class JvmStatements implements EventTail, AutoCloseable {
  /** A tail asks again and again, so that events show as they come and an interrupt ends it. */
  private static final int SECONDS_OF_A_CALL = 2;

  private static final int EVENTS_OF_A_CALL = 100;

  private final JvmInput jvm;
  private final Duration longestTail;

  JvmStatements(JvmInput jvm, Duration longestTail) {
    this.jvm = jvm;
    this.longestTail = longestTail;
  }

  public static JvmStatements open(String target, JvmConnector jvms) {
    if (!Inputs.isJvm(target)) {
      throw CommandFailure.usage(
          "a limit acts on a running JVM, and '%s' is not %s. Run: logcensus ps"
              .formatted(target, Inputs.CONTROLLED_JVM_FORMS));
    }
    return new JvmStatements(jvms.open(target), Duration.ZERO);
  }

  /** Returns the statements with these ids, or their first digits. */
  public List<Statement> find(List<String> ids) {
    if (ids.isEmpty()) {
      return List.of();
    }
    Summary summary = jvm.read(Window.ALL).summary();
    return ids.stream().map(id -> find(id, summary)).distinct().toList();
  }

  /** {@code target} is a whole id, or {@link LimitTerms#LOGGER} and a name. */
  public List<String> limit(String target, LimitTerms terms, Duration duration) {
    return jvm.control(Operation.LIMIT, target, terms.toString(), duration.toMillis() + "ms");
  }

  /** An empty target lifts all. */
  public List<String> unlimit(String target) {
    return unlessAllSay(Reply.NOTHING_LIFTED, jvm.control(Operation.UNLIMIT, target));
  }

  public List<String> limits() {
    return unlessAllSay(Reply.NO_LIMITS, jvm.control(Operation.LIMITS));
  }

  @Override
  public void forEach(String id, int count, Consumer<String> action) {
    try (jvm) {
      Summary summary = jvm.read(Window.ALL).summary();
      Statement statement = find(id, summary);
      Console.note(
          "events are shown as the layout or encoder made them. Masking done later, in an output"
              + " stream or a replaced System.out, is not applied.");
      long deadline = System.nanoTime() + longestTail.toNanos();
      int shown = 0;
      for (int call = 0; shown < count && System.nanoTime() - deadline < 0; call++) {
        if (call == 1 && shown == 0) {
          Console.note("waiting for the next event of " + statement.hexId() + ".");
        }
        int asked = Math.min(count - shown, EVENTS_OF_A_CALL);
        List<String> events =
            jvm.control(Operation.TAIL, statement.hexId(), "" + asked, "" + SECONDS_OF_A_CALL);
        events.stream().limit(asked).forEach(action);
        shown += events.size();
      }
      if (shown == 0) {
        throw CommandFailure.input(
            "no appender of %s wrote an event of %s as text in that time. %s"
                .formatted(
                    jvm.name(),
                    statement.hexId(),
                    summary.suppressions().isLimited(statement)
                        ? "It is limited, and tail shows only what the limit lets through."
                        : "--wait waits longer."));
      }
      if (shown < count) {
        Console.note(
            "only %d of %d events came in time. --wait waits longer.".formatted(shown, count));
      }
    }
  }

  @Override
  public void close() {
    jvm.close();
  }

  /** Leaves out the censuses that have nothing to say, unless none has. */
  private static List<String> unlessAllSay(String nothing, List<String> answers) {
    List<String> news = answers.stream().filter(answer -> !answer.equals(nothing)).toList();
    return news.isEmpty() ? answers : news;
  }

  private Statement find(String id, Summary summary) {
    try {
      return new CountAnswer(Window.ALL.label(), summary, id)
          .row()
          .map(Row::statement)
          .orElseThrow(
              () ->
                  CommandFailure.usage(
                      "%s lists no statement with the id %s".formatted(jvm.name(), id.strip())));
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(String.valueOf(e.getMessage()));
    }
  }
}

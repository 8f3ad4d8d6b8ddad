package dev.logcensus.internal.queries;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.engine.EngineListener;
import dev.logcensus.internal.metrics.LabelPolicy;
import dev.logcensus.internal.report.Headline;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.internal.threads.SerialExecutor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Delivers new and surging statements to the listeners of the public API, on an executor. */
final class StatementFeed implements EngineListener {
  /**
   * This is enough for the first second of a large application, in which every statement is new.
   */
  private static final int BACKLOG = 4096;

  /**
   * Listeners are held weakly, since the agent's census outlives an application that is undeployed.
   */
  private final Set<BiConsumer<String, String>> listeners =
      Collections.newSetFromMap(new WeakHashMap<>());

  private final AtomicLong missed = new AtomicLong();
  private final Supplier<Rules> rules;
  private final SerialExecutor executor;

  StatementFeed(Supplier<Rules> rules, Faults faults) {
    this.rules = rules;
    this.executor = new SerialExecutor("logcensus-listeners", faults);
  }

  synchronized void add(BiConsumer<String, String> listener) {
    listeners.add(listener);
  }

  synchronized void remove(BiConsumer<String, String> listener) {
    listeners.remove(listener);
  }

  @Override
  public void newStatement(First first, @Nullable CodeLocation source) {
    send(
        CensusQueries.NEW_STATEMENT,
        () -> Headline.newStatement(exported(first.statement()), first.type()).withSource(source));
  }

  @Override
  public void newCause(First known, CauseCount cause, @Nullable CodeLocation source) {
    send(
        CensusQueries.NEW_STATEMENT,
        () ->
            Headline.newCause(exported(known.statement()), known.type(), cause).withSource(source));
  }

  @Override
  public void surgeBegan(
      Statement statement, String type, Surge surge, @Nullable CodeLocation source) {
    send(
        CensusQueries.SURGE,
        () -> Headline.surge(exported(statement), type, surge).withSource(source));
  }

  private void send(String kind, Supplier<Headline> headline) {
    if (currentListeners().isEmpty()) {
      return;
    }
    if (executor.backlog() >= BACKLOG) {
      missed.incrementAndGet();
      return;
    }
    try {
      executor.execute(
          () -> {
            deliver(kind, ReportJson.text(headline.get().json()));
            long dropped = missed.getAndSet(0);
            if (dropped > 0) {
              deliver(CensusQueries.MISSED, Long.toString(dropped));
            }
          });
    } catch (RuntimeException | OutOfMemoryError noThread) {
      missed.incrementAndGet();
    }
  }

  private void deliver(String kind, String json) {
    for (BiConsumer<String, String> listener : currentListeners()) {
      try {
        listener.accept(kind, json);
      } catch (Throwable listenerFailure) {
        // This is not a fault of logcensus, and the other listeners must still be called.
      }
    }
  }

  private synchronized List<BiConsumer<String, String>> currentListeners() {
    return new ArrayList<>(listeners);
  }

  /**
   * Applies the export policy for message text, because listeners tend to forward what they get.
   */
  private Statement exported(Statement statement) {
    return LabelPolicy.statement(statement, rules.get());
  }
}

package dev.logcensus.internal.engine;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Passes each call on to any number of listeners. Thread-safe. */
final class EngineListeners implements EngineListener {
  private final List<EngineListener> listeners = new CopyOnWriteArrayList<>();

  void add(EngineListener listener) {
    listeners.add(listener);
  }

  @Override
  public void newStatement(First first, @Nullable CodeLocation source) {
    listeners.forEach(listener -> listener.newStatement(first, source));
  }

  @Override
  public void newCause(First statement, CauseCount cause, @Nullable CodeLocation source) {
    listeners.forEach(listener -> listener.newCause(statement, cause, source));
  }

  @Override
  public void surgeBegan(
      Statement statement, String type, Surge surge, @Nullable CodeLocation source) {
    listeners.forEach(listener -> listener.surgeBegan(statement, type, surge, source));
  }

  @Override
  public void rulesRead(String error) {
    listeners.forEach(listener -> listener.rulesRead(error));
  }
}

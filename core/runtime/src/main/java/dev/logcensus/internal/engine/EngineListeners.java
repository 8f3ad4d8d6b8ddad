package dev.logcensus.internal.engine;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.FirstSightings.First;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes each call on to any number of listeners. Thread-safe. */
final class EngineListeners implements EngineListener {
  private final List<EngineListener> listeners = new CopyOnWriteArrayList<>();

  void add(EngineListener listener) {
    listeners.add(listener);
  }

  @Override
  public void newStatement(First first) {
    listeners.forEach(listener -> listener.newStatement(first));
  }

  @Override
  public void surgeBegan(Statement statement, String type, Surge surge) {
    listeners.forEach(listener -> listener.surgeBegan(statement, type, surge));
  }

  @Override
  public void rulesRead(String error) {
    listeners.forEach(listener -> listener.rulesRead(error));
  }
}

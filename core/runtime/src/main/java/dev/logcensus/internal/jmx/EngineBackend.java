package dev.logcensus.internal.jmx;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.threads.DaemonThreads;

/** Presents the engine of this JVM to the MBeans. */
public final class EngineBackend implements Backend {
  private final Engine engine;
  private final Notifier notifier;

  /** Make one for each engine: it stays among the engine's listeners. */
  public EngineBackend(Engine engine) {
    this.engine = engine;
    this.notifier =
        new Notifier(
            engine.ticker(),
            engine::rules,
            body -> DaemonThreads.create("logcensus-notifier", body),
            engine.faults());
    // A problem that the rules have already is not a change, so it is not announced.
    notifier.rulesRead(engine.rulesError());
    engine.addListener(notifier);
  }

  @Override
  public Notifier notifier() {
    return notifier;
  }

  @Override
  public StatementControl control() {
    return engine.control();
  }

  @Override
  public Snapshot read(Window window) {
    return engine.read(window);
  }

  @Override
  public Snapshot recent(Window window) {
    return engine.recent(window);
  }

  @Override
  public Rules rules() {
    return engine.rules();
  }

  @Override
  public String rulesSource() {
    return engine.rulesSource();
  }

  @Override
  public String rulesError() {
    return engine.rulesError();
  }

  @Override
  public String snapshotError() {
    return engine.snapshotError();
  }

  @Override
  public String baselineError() {
    return engine.baselineError();
  }

  @Override
  public String bytesError() {
    return engine.capture().destinations().problem();
  }

  @Override
  public void reload() {
    engine.reload();
  }

  @Override
  public boolean isEnabled() {
    return engine.isEnabled();
  }

  @Override
  public void setEnabled(boolean enabled) {
    engine.setEnabled(enabled);
  }

  @Override
  public Faults faults() {
    return engine.faults();
  }
}

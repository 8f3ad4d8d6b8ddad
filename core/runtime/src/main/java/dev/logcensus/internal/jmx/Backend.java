package dev.logcensus.internal.jmx;

import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;

/**
 * The census as the MBeans see and control it, whether that of one JVM or of a fleet. Any thread
 * may call.
 */
public interface Backend extends Metrics.MetricsSource {
  /**
   * Returns a reading that is at most a second old, so that a scrape of many attributes reads each
   * window once.
   */
  Snapshot recent(Window window);

  /** Returns where the rules come from, for people. */
  String rulesSource();

  /** Reads the rules now. */
  void reload();

  void setEnabled(boolean enabled);

  Notifier notifier();

  /** Only the census inside an application can act on its statements. */
  default StatementControl control() {
    throw new IllegalArgumentException(
        "this is the sum of a fleet. Limit or tail a statement in the JVM that logs it");
  }

  /** Returns what is wrong with the appender that the rules name for bytes, or the empty string. */
  String bytesError();
}

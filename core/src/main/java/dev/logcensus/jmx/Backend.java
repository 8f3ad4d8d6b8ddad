package dev.logcensus.jmx;

import dev.logcensus.metrics.Metrics;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.summary.Window;

/** What the MBeans show and control. Any thread may call. */
public interface Backend extends Metrics.Source {
  /** At most a second old, so that a scrape of many attributes reads each window once. */
  Snapshot recent(Window window);

  /** Where the rules come from, for people. */
  String rulesSource();

  /** Reads the rules now. */
  void reload();

  void setEnabled(boolean enabled);

  Notifier notifier();
}

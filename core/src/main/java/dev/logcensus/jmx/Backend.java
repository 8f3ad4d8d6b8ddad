package dev.logcensus.jmx;

import dev.logcensus.capture.Faults;
import dev.logcensus.rules.Rules;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.summary.Window;

/** What the MBeans show and control. Any thread may call. */
public interface Backend {
  /** Holds every event logged before the call. */
  Snapshot read(Window window);

  /** At most a second old, so that a scrape of many attributes reads each window once. */
  Snapshot recent(Window window);

  Rules rules();

  /** Where the rules come from, for people. */
  String rulesSource();

  /** Why the rules file is not in force, or the empty string. */
  String rulesError();

  /** Why snapshots are not being written, or the empty string. */
  String snapshotError();

  /** Why the rules' baseline could not be read, or the empty string. */
  String baselineError();

  /** Reads the rules now. */
  void reload();

  boolean isEnabled();

  void setEnabled(boolean enabled);

  Faults faults();
}

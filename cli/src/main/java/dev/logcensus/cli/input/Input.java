package dev.logcensus.cli.input;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;

/**
 * A source of snapshots for a command: a JVM, snapshot files or log files. {@link Inputs} opens
 * one. Every failure is thrown as a CommandFailure.
 */
public interface Input extends AutoCloseable {
  /** Returns the name to use in headings and messages. */
  String name();

  /** Returns what to rank if the user names no window. */
  default Window defaultWindow() {
    return Window.MINUTE;
  }

  /** Says that it will be read again and again, so that log files are followed as they grow. */
  default void follow() {}

  Snapshot read(Window window);

  @Override
  void close();
}

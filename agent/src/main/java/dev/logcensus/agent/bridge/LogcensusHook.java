package dev.logcensus.agent.bridge;

import org.jspecify.annotations.Nullable;

/** What one instrumented class calls. No method throws. This class itself does nothing. */
public class LogcensusHook {
  /** For subclasses. */
  protected LogcensusHook() {}

  /** An event has reached {@code receiver}, which for most frameworks is its logger. */
  public void logged(Object receiver, Object event) {}

  /** A bridge has made {@code result} of {@code source}. Returns what it is to go on with. */
  public @Nullable Object formatted(@Nullable Object result, Object source) {
    return result;
  }
}

package dev.logcensus.internal.limit;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the limits have decided about one call. The verdicts that suppress are made in advance, so
 * that a full heap cannot lose one after its event was counted.
 */
public final class Verdict {
  public static final Verdict PASSES = new Verdict(false, null, null);
  static final Verdict SUPPRESSED = new Verdict(true, null, null);

  private final boolean isSuppressed;
  private final @Nullable LimitNotices needingLog;
  private final @Nullable TraceOmitted note;

  Verdict(boolean isSuppressed, @Nullable LimitNotices needingLog, @Nullable TraceOmitted note) {
    this.isSuppressed = isSuppressed;
    this.needingLog = needingLog;
    this.note = note;
  }

  /** If true, the event has been counted and must be dropped. */
  public boolean isSuppressed() {
    return isSuppressed;
  }

  /** Returns what the event must have in place of its exception, if anything. */
  public @Nullable TraceOmitted note() {
    return note;
  }

  /** Whether the caller should now call {@link #useLog}. That is so about once a second. */
  public boolean needsLog() {
    return needingLog != null;
  }

  /** {@code log} writes a line to where the statement's own events go. */
  public void useLog(Consumer<String> log) {
    if (needingLog != null) {
      needingLog.useLog(log);
    }
  }
}

package dev.logcensus.internal.summary;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a {@link Summary} so that it stays consistent if an Error, such as running out of heap,
 * interrupts an update. An add that throws has either added nothing or does nothing when repeated,
 * so the caller keeps its events and tries again. Not thread-safe.
 */
public final class RecoverableSummary {
  /*
   * The totals change first and in one step. If the rest then fails, rows hold too little but never
   * too much. The repair counts the difference as shed (counted, but attributed to no row), which
   * makes every bound true again. A catch block here only stores a field, because with no stack or
   * heap left it can do no more.
   */

  private final Summary summary;
  private final Faults faults;

  /**
   * The evicted figures as of the last completed update. The repair uses them to tell evicted
   * events from lost ones.
   */
  private Map<Level, Figures> evicted = Map.of();

  private @Nullable Throwable pendingFailure;
  private long nextPiece;

  /** Takes over {@code summary}. */
  public RecoverableSummary(Summary summary, Faults faults) {
    this.summary = summary;
    this.faults = faults;
  }

  /** Returns the summary, after repairing it if the last update was interrupted. */
  public Summary repaired() {
    if (pendingFailure != null) {
      shedWhatWasLost();
      faults.add(pendingFailure);
      pendingFailure = null;
    }
    return summary;
  }

  /** Adds events of a type that is not ignored. */
  public void add(Statement statement, LogType type, long events, long bytes) {
    Figures figures = Figures.weighted(events, bytes, type.weight());
    repaired().totals().add(type.name(), statement.level(), figures);
    try {
      summary.rankings.add(statement, type.name(), figures);
    } catch (RuntimeException | Error fault) {
      pendingFailure = fault;
    }
  }

  /** Adds events whose text was not examined. {@code logger} is null if it is unknown. */
  public void addShed(@Nullable String logger, Level level, LogType type, long events, long bytes) {
    Figures figures = Figures.weighted(events, bytes, type.weight());
    repaired().totals().add(type.name(), level, figures);
    try {
      summary.markShed(logger, level, figures);
    } catch (RuntimeException | Error fault) {
      pendingFailure = fault;
    }
  }

  /**
   * Adds the summary of one numbered interval (a piece), unless that number or a higher one was
   * added before.
   */
  public void add(Summary piece, long number) {
    if (number >= nextPiece) {
      evicted = unlisted(repaired());
      summary.counts.add(piece.counts);
      nextPiece = number + 1;
      try {
        summary.addDetails(piece);
      } catch (RuntimeException | Error fault) {
        pendingFailure = fault;
      }
    }
    repaired();
  }

  /** See {@link Summary#compact}. */
  void compact(long bytesForRows, long bytesForContexts) {
    evicted = unlisted(repaired());
    try {
      summary.compact(bytesForRows, bytesForContexts);
    } catch (RuntimeException | Error fault) {
      pendingFailure = fault;
    }
    repaired();
  }

  /**
   * Repairs an interrupted update: whatever is in no row, and is not known to be evicted, counts as
   * shed.
   */
  private void shedWhatWasLost() {
    summary.rankings.trim();
    summary.contexts().addUnexamined(1);
    summary.causes().addUnreadEverywhere();
    unlisted(summary)
        .forEach(
            (level, unlisted) ->
                summary.markShed(
                    null, level, unlisted.minus(evicted.getOrDefault(level, Figures.ZERO))));
  }

  /** Returns, for each level, the figures that were examined but are in no row. */
  private static Map<Level, Figures> unlisted(Summary summary) {
    Map<Level, Figures> unlisted = summary.rankings.listed();
    unlisted.replaceAll(
        (level, listed) ->
            summary.totals().of(level).minus(summary.shedByLogger().of(level)).minus(listed));
    return unlisted;
  }
}

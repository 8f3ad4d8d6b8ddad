package dev.logcensus.internal.summary;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A summary that comes through an Error at any point of a change. An add that throws has added
 * nothing, or does nothing when it is repeated, so the caller keeps its events and tries again. Not
 * thread-safe.
 */
public final class RecoverableSummary {
  /* The totals change first and in one step. If the rest then fails, rows hold too little but never
   * too much, and mending counts the difference as shed, which makes every bound true again. A
   * handler here only stores a field: with no stack or heap left it can do no more. */

  private final Summary summary;
  private final Faults faults;

  /** What was evicted at some time when nothing was torn. */
  private Map<Level, Figures> evicted = Map.of();

  private @Nullable Throwable tear;
  private long nextPiece;

  /** Takes over {@code summary}. */
  public RecoverableSummary(Summary summary, Faults faults) {
    this.summary = summary;
    this.faults = faults;
  }

  /** The summary, to read or to fold. */
  public Summary mended() {
    if (tear != null) {
      shedWhatWasLost();
      faults.add(tear);
      tear = null;
    }
    return summary;
  }

  /** Adds events of a type that is not ignored. */
  public void add(Statement statement, LogType type, long events, long bytes) {
    Figures figures = Figures.weighted(events, bytes, type.weight());
    mended().totals().add(type.name(), statement.level(), figures);
    try {
      summary.rankings.add(statement, type.name(), figures);
    } catch (RuntimeException | Error fault) {
      tear = fault;
    }
  }

  /** The same for events whose text was not examined. {@code logger} is null if it is unknown. */
  public void addShed(@Nullable String logger, Level level, LogType type, long events, long bytes) {
    Figures figures = Figures.weighted(events, bytes, type.weight());
    mended().totals().add(type.name(), level, figures);
    try {
      summary.markShed(logger, level, figures);
    } catch (RuntimeException | Error fault) {
      tear = fault;
    }
  }

  /** Adds a piece, unless one with this number or a higher one was added. */
  public void add(Summary piece, long number) {
    if (number >= nextPiece) {
      evicted = unlisted(mended());
      summary.counts.add(piece.counts);
      nextPiece = number + 1;
      try {
        summary.addDetails(piece);
      } catch (RuntimeException | Error fault) {
        tear = fault;
      }
    }
    mended();
  }

  /** See {@link Summary#compact}. */
  void compact(long bytesForRows, long bytesForContexts) {
    evicted = unlisted(mended());
    try {
      summary.compact(bytesForRows, bytesForContexts);
    } catch (RuntimeException | Error fault) {
      tear = fault;
    }
    mended();
  }

  /** After a change that broke off: what is in no row, and not known to be evicted, was shed. */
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

  /** What was examined and is in no row. */
  private static Map<Level, Figures> unlisted(Summary summary) {
    Map<Level, Figures> unlisted = summary.rankings.listed();
    unlisted.replaceAll(
        (level, listed) ->
            summary.totals().of(level).minus(summary.shedByLogger().of(level)).minus(listed));
    return unlisted;
  }
}

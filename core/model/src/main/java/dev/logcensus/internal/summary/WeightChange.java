package dev.logcensus.internal.summary;

/**
 * Computes the new figures of a summary when log types are given other weights. See {@link
 * Summary#reweigh}.
 */
public interface WeightChange {
  /** Returns the new totals by type. */
  Totals totals();

  /** Returns the new shed figures by logger. */
  Totals shed(Totals old);

  /** Returns the new lower bound of a row's weight. */
  long counted(TypedStatement row, Figures counted);

  /** Returns the most by which a row's new weight is higher than {@link #counted}. */
  long error(TypedStatement row, Figures counted, Figures error);

  /** Returns the most that events without a row weigh: those of WARN and above, or those below. */
  long atMost(boolean severe, Figures old);
}

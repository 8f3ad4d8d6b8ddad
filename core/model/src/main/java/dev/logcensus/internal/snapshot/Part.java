package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.Figures;

/**
 * Describes one unbroken stretch of time that a snapshot covers in one run (one life of a JVM's
 * census; see {@link Source}).
 *
 * <p>A run summarizes its events in short, consecutively numbered intervals called pieces. This
 * part holds those from {@code firstPiece} up to but not including {@code endPiece}. Two parts
 * share events exactly when they are of one run and share a piece, whatever the wall clock did.
 *
 * @param sequence the number of the run's last snapshot file in this part, from 1; 0 for a reading
 *     of a live window
 * @param fromMillis the start by the wall clock; {@code toMillis} is the end
 * @param total what this part adds to the snapshot's totals
 */
public record Part(
    Source source,
    long sequence,
    long firstPiece,
    long endPiece,
    long fromMillis,
    long toMillis,
    Figures total) {

  /**
   * Marks the part of a log file without times, whose events are its pieces from this number on. No
   * run gets this far.
   */
  public static final long FIRST_UNTIMED_PIECE = 1L << 62;

  /** False for a part of a log without times, whose own times are only those of its file. */
  public boolean hasTimes() {
    return firstPiece != FIRST_UNTIMED_PIECE;
  }

  public long pieces() {
    return endPiece - firstPiece;
  }

  public Part withFromMillis(long millis) {
    return new Part(source, sequence, firstPiece, endPiece, millis, toMillis, total);
  }

  public Part withTotal(Figures figures) {
    return new Part(source, sequence, firstPiece, endPiece, fromMillis, toMillis, figures);
  }
}

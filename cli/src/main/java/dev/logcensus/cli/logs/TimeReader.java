package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.Timestamp;

/**
 * Reads timestamps of one form quickly. Neighbouring lines mostly share their minute, and then only
 * the seconds are parsed. Not thread-safe.
 */
final class TimeReader {
  private static final int LONGEST_MINUTE_MILLIS = 61_000;

  private final Timestamp form;

  /** For each eight bytes of the time, those that are neither seconds nor their fraction. */
  private final long[] masks;

  private final long[] lastWords;

  /** The time of the last words, at the start of its minute. */
  private long lastMinute = Timestamp.NONE;

  TimeReader(Timestamp form) {
    this.form = form;
    masks = new long[(form.text().length() + 7) / Long.BYTES];
    lastWords = new long[masks.length];
    for (int i = 0; i < form.text().length(); i++) {
      masks[i / Long.BYTES] |= form.isWithinMinute(i) ? 0 : 0xFFL << (Byte.SIZE * (i % Long.BYTES));
    }
  }

  /** Whether this reader can read that time, and all others that are written like it. */
  boolean reads(Timestamp time) {
    return form.hasSameForm(time);
  }

  /** Gives the same result as {@link Timestamp#read(byte[], int)}. */
  long read(byte[] bytes, int at) {
    long differences = 0;
    for (int i = 0; i < masks.length; i++) {
      long word = Chunk.word(bytes, at + Long.BYTES * i) & masks[i];
      differences |= word ^ lastWords[i];
      lastWords[i] = word;
    }
    int millis = form.millisWithinMinute(bytes, at);
    if (differences == 0 && lastMinute != Timestamp.NONE && millis < LONGEST_MINUTE_MILLIS) {
      return Timestamp.plusMillis(lastMinute, millis);
    }
    long time = form.read(bytes, at);
    lastMinute = time == Timestamp.NONE ? time : Timestamp.plusMillis(time, -millis);
    return time;
  }
}

package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logcensus.internal.time.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * Reads timestamps of one form quickly. Neighbouring lines mostly share their minute, and then only
 * the seconds are parsed. Not thread-safe.
 */
final class TimeReader {

  private final Timestamp form;

  /** For each eight bytes of the time, those that are neither seconds nor their fraction. */
  private final long[] masks;

  private final long[] lastWords;

  /** The time that those words were of. */
  private @Nullable Timestamp last;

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

  /** Returns what {@link Timestamp#read} would for the time that stands here. */
  long read(byte[] bytes, int at) {
    long differences = 0;
    for (int i = 0; i < masks.length; i++) {
      long word = Chunk.word(bytes, at + Long.BYTES * i) & masks[i];
      differences |= word ^ lastWords[i];
      lastWords[i] = word;
    }
    if (differences != 0 || last == null) {
      last = form.format().match(new String(bytes, at, form.text().length(), ISO_8859_1), 0);
    }
    return last == null ? Timestamp.NONE : last.readInSameMinute(bytes, at);
  }
}

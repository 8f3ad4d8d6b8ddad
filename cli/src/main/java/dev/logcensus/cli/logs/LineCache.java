package dev.logcensus.cli.logs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Caches parsed lines, and matches any line that differs from a cached one only in digits and
 * hexadecimal ids, which is nearly every line of a log. A hit costs about a tenth of splitting and
 * masking the line. Not thread-safe.
 *
 * <p>A line's outline is a hash that ignores which hexadecimal character stands in a place. It
 * leads to a few shapes, each with a {@link LineMask} that says which of those may differ. The
 * characters that may not, such as the number of a pod, then pick the line.
 */
final class LineCache {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private static final long[] NO_CHECKS = {};
  private static final int SLOT_BITS = 16;
  private static final int LONGEST_LINE = 2048;
  private static final int MOST_CANDIDATES = 16;
  private static final int MAX_BYTES = 20 << 20;

  /** Roughly an entry's objects, without the copies of its text. */
  private static final int BYTES_PER_ENTRY = 400;

  private static final class Shape {
    final long outline;

    /** Unless the line has ids, another must have the same hexadecimal letters. */
    final boolean hasIds;

    /** For each eight bytes that must be the same: their offset and mask. */
    final long[] checks;

    /** Most shapes have only this one line, whose key is here. The others are in a table. */
    final ParsedLine line;

    long key;
    @Nullable Shape next;

    Shape(long outline, boolean hasIds, long[] checks, ParsedLine line) {
      this.outline = outline;
      this.hasIds = hasIds;
      this.checks = checks;
      this.line = line;
    }
  }

  private final @Nullable Shape[] entries = new Shape[1 << SLOT_BITS];

  /** The further lines of all shapes, by linear probing. MAX_BYTES keeps it less than half full. */
  private final long[] keys = new long[2 << SLOT_BITS];

  private final @Nullable ParsedLine[] lines = new ParsedLine[keys.length];

  /** A line is kept when its outline comes a second time, so that unique lines cost little. */
  private final int[] seenOnce = new int[1 << SLOT_BITS];

  private int bytesHeld;

  /**
   * Of the line that was just scanned: its outline, and a hash of the letters that this ignores.
   */
  private long outline;

  private long hexLetters;

  /** Finds the line feed that must follow {@code start}, and the outline of the line before it. */
  int scan(byte[] bytes, int start) {
    long hash = 0;
    long letterHash = 0;
    for (int at = start; ; at += Long.BYTES) {
      long word = Chunk.word(bytes, at);
      long others = word ^ ('\n' * ONES);
      long lineFeeds = (others - ONES) & ~others & HIGH_BITS;
      // All bytes if there is no line feed, and otherwise those before the first.
      long inLine = lineFeeds == 0 ? -1 : ((lineFeeds & -lineFeeds) >>> 7) - 1;
      word &= inLine;
      // Adding 0x80 - n to a byte sets its high bit if the byte is at least n.
      long ascii = word & ~HIGH_BITS;
      long lower = ascii | (0x20 * ONES);
      long digits = (ascii + (0x80 - '0') * ONES) & ~(ascii + (0x7F - '9') * ONES);
      long letters = (lower + (0x80 - 'a') * ONES) & ~(lower + (0x7F - 'f') * ONES);
      long hex = (digits | letters) & ~word & HIGH_BITS;
      letters &= hex;
      hash = (hash + (word | (hex - (hex >>> 7)))) * MULTIPLIER;
      hash ^= hash >>> 29;
      letterHash = (letterHash + (word & (letters - (letters >>> 7)))) * MULTIPLIER;
      letterHash ^= letterHash >>> 29;
      if (lineFeeds != 0) {
        // The product adds up one bit for each byte before the line feed.
        int end = at + (int) (((inLine & ONES) * ONES) >>> 56);
        outline = (hash + end - start) * MULTIPLIER;
        hexLetters = letterHash;
        return end;
      }
    }
  }

  /** Returns what is known of the line that was just scanned. */
  @Nullable ParsedLine find(byte[] bytes, int start) {
    for (Shape shape = entries[slot()]; shape != null; shape = shape.next) {
      if (shape.outline == outline) {
        long key = keyOf(shape, bytes, start);
        ParsedLine line = key == shape.key ? shape.line : lines[placeOf(key)];
        if (line != null) {
          return line;
        }
      }
    }
    return null;
  }

  /** Whether the line that was just scanned is worth keeping. */
  boolean wants(int start, int end) {
    int slot = slot();
    int tag = (int) (outline >>> SLOT_BITS);
    // Two outlines that share a slot and take turns would otherwise never be seen twice.
    int other = (int) (outline >>> (2 * SLOT_BITS)) & (entries.length - 1);
    if (seenOnce[slot] != tag && seenOnce[other] != tag) {
      seenOnce[slot] = tag;
      seenOnce[other] = tag;
      return false;
    }
    return end - start <= LONGEST_LINE;
  }

  /** Keeps the line that was just scanned, for all that fit its {@link LineMask}. */
  void add(ParsedLine line, byte[] mask, byte[] bytes, int start, int end) {
    int slot = slot();
    if (bytesHeld > MAX_BYTES) {
      clear();
    }
    boolean hasIds = LineMask.allowsOtherLetters(mask, end - start);
    Shape added = new Shape(outline, hasIds, checks(mask, hasIds, bytes, start), line);
    added.key = keyOf(added, bytes, start);
    bytesHeld += BYTES_PER_ENTRY + mask.length + Long.BYTES * added.checks.length;
    for (Shape shape = entries[slot]; shape != null; shape = shape.next) {
      if (shape.outline == outline
          && shape.hasIds == hasIds
          && Arrays.equals(shape.checks, added.checks)) {
        int place = placeOf(added.key);
        keys[place] = added.key;
        lines[place] = line;
        return;
      }
    }
    added.next = entries[slot];
    entries[slot] = added;
    Shape last = added;
    for (int kept = 1; kept < MOST_CANDIDATES && last.next != null; kept++) {
      last = last.next;
    }
    last.next = null;
  }

  void clear() {
    Arrays.fill(entries, null);
    Arrays.fill(lines, null);
    bytesHeld = 0;
  }

  private int slot() {
    return (int) (outline >>> (Long.SIZE - SLOT_BITS));
  }

  /** The two hashes leave only digits unchecked, so most lines need no comparison at all. */
  private static long[] checks(byte[] mask, boolean hasIds, byte[] bytes, int start) {
    long[] checks = new long[2 * mask.length / Long.BYTES];
    int size = 0;
    for (int at = 0; at < mask.length; at += Long.BYTES) {
      long bits = Chunk.word(mask, at);
      if (hasIds || LineMask.requiresADigit(mask, bytes, start, at)) {
        checks[size++] = at;
        checks[size++] = bits;
      }
    }
    return size == 0 ? NO_CHECKS : Arrays.copyOf(checks, size);
  }

  /** Returns a hash of all that must be the same in the lines that one of this shape stands for. */
  private long keyOf(Shape shape, byte[] bytes, int start) {
    long key = outline + (shape.hasIds ? 0 : hexLetters);
    for (int i = 0; i < shape.checks.length; i += 2) {
      long mask = shape.checks[i + 1];
      key = (key + mask) * MULTIPLIER;
      key =
          ((key ^ (key >>> 29)) + (Chunk.word(bytes, start + (int) shape.checks[i]) & mask))
              * MULTIPLIER;
      key ^= key >>> 29;
    }
    return key;
  }

  /** Returns where the table has this key, or else a free place. */
  private int placeOf(long key) {
    int place = (int) (key ^ (key >>> Integer.SIZE)) & (keys.length - 1);
    while (lines[place] != null && keys[place] != key) {
      place = (place + 1) & (keys.length - 1);
    }
    return place;
  }
}

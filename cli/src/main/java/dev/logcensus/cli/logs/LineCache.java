package dev.logcensus.cli.logs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Knows lines that differ from an earlier one only in digits and hexadecimal ids, which is nearly
 * every line of a log. Finding one costs about a tenth of splitting and masking it. Not
 * thread-safe.
 *
 * <p>A line's outline is a hash that is blind to which hexadecimal character stands in a place. It
 * leads to a few candidates, each with a {@link LineMask} that says which of those may differ.
 */
final class LineCache {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x80 * ONES;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private static final int SLOT_BITS = 16;
  private static final int LONGEST_LINE = 2048;
  private static final int MOST_CANDIDATES = 16;
  private static final int MAX_BYTES = 20 << 20;

  /** Roughly an entry's objects, without the copies of its text. */
  private static final int BYTES_PER_ENTRY = 400;

  private static final class Entry {
    final long outline;
    final ParsedLine line;

    /** For each eight bytes of the line, their mask and then their masked value. */
    final long[] words;

    @Nullable Entry next;

    Entry(long outline, ParsedLine line, long[] words) {
      this.outline = outline;
      this.line = line;
      this.words = words;
    }
  }

  private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

  /** A line is kept when its outline comes a second time, so that unique lines cost little. */
  private final int[] seenOnce = new int[1 << SLOT_BITS];

  private int bytesHeld;
  private long outline;

  /** Finds the line feed that must follow {@code start}, and the outline of the line before it. */
  int scan(byte[] bytes, int start) {
    long hash = 0;
    for (int at = start; ; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long others = word ^ ('\n' * ONES);
      long lineFeeds = (others - ONES) & ~others & HIGH_BITS;
      if (lineFeeds != 0) {
        long before = ((lineFeeds & -lineFeeds) >>> 7) - 1;
        // The product adds up one bit for each byte before the line feed.
        int end = at + (int) (((before & ONES) * ONES) >>> 56);
        outline = (mix(hash, word & before) + end - start) * MULTIPLIER;
        return end;
      }
      hash = mix(hash, word);
    }
  }

  /** What is known of the line that was just scanned. */
  @Nullable ParsedLine find(byte[] bytes, int start) {
    for (Entry entry = entries[slot()]; entry != null; entry = entry.next) {
      if (entry.outline == outline && fits(entry.words, bytes, start)) {
        return entry.line;
      }
    }
    return null;
  }

  /** May keep what was found out about the line that was just scanned. */
  void offer(ParsedLine line, byte[] bytes, int start, int end) {
    int slot = slot();
    int tag = (int) (outline >>> SLOT_BITS);
    // Two outlines that share a slot and take turns would otherwise never be seen twice.
    int other = (int) (outline >>> 2 * SLOT_BITS) & (entries.length - 1);
    if (seenOnce[slot] != tag && seenOnce[other] != tag) {
      seenOnce[slot] = tag;
      seenOnce[other] = tag;
      return;
    }
    byte[] mask = end - start > LONGEST_LINE ? null : LineMask.of(line, bytes, start, end);
    if (mask == null) {
      return;
    }
    if (bytesHeld > MAX_BYTES) {
      clear();
    }
    long[] words = new long[2 * mask.length / Long.BYTES];
    for (int i = 0; i < mask.length; i += Long.BYTES) {
      words[i / 4] = (long) WORDS.get(mask, i);
      words[i / 4 + 1] = (long) WORDS.get(bytes, start + i) & words[i / 4];
    }
    Entry added = new Entry(outline, line, words);
    added.next = entries[slot];
    entries[slot] = added;
    bytesHeld += BYTES_PER_ENTRY + 3 * mask.length;
    Entry last = added;
    for (int kept = 1; kept < MOST_CANDIDATES && last.next != null; kept++) {
      last = last.next;
    }
    last.next = null;
  }

  void clear() {
    Arrays.fill(entries, null);
    bytesHeld = 0;
  }

  private int slot() {
    return (int) (outline >>> (Long.SIZE - SLOT_BITS));
  }

  private static boolean fits(long[] words, byte[] bytes, int start) {
    long differences = 0;
    for (int i = 0; i < words.length; i += 2) {
      differences |= ((long) WORDS.get(bytes, start + 4 * i) & words[i]) ^ words[i + 1];
    }
    return differences == 0;
  }

  /** Adds eight bytes to a hash, with all seven bits set in those that are hexadecimal. */
  private static long mix(long hash, long word) {
    // Adding 0x80 - n to a byte sets its high bit if it is at least n.
    long ascii = word & ~HIGH_BITS;
    long lower = ascii | (0x20 * ONES);
    long digits = (ascii + (0x80 - '0') * ONES) & ~(ascii + (0x7F - '9') * ONES);
    long letters = (lower + (0x80 - 'a') * ONES) & ~(lower + (0x7F - 'f') * ONES);
    long hex = (digits | letters) & ~word & HIGH_BITS;
    long mixed = (hash + (word | (hex - (hex >>> 7)))) * MULTIPLIER;
    return mixed ^ (mixed >>> 29);
  }
}

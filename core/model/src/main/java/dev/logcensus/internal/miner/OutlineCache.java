package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Spares most messages the masking. That never asks which digit it sees, so messages with the same
 * outline, which differ in digits alone, have the same template if that shows none.
 */
final class OutlineCache {
  private static final int SLOTS = 1 << 12;
  private static final int CHARS_IN_A_STEP = 8;
  private static final long LANES = 0x0001_0001_0001_0001L;

  private final char[] text = new char[Statement.MAX_TEXT + CHARS_IN_A_STEP];
  // One slot until some text is built.
  private long[] outlines = new long[1];
  private @Nullable Statement[] statements = new Statement[1];

  /** A hash of {@code source} and the examined part of the message, blind to its digits' values. */
  long outlineOf(long source, String message) {
    int length = Math.min(message.length(), Statement.MAX_TEXT);
    message.getChars(0, length, text, 0);
    Arrays.fill(text, length, length + CHARS_IN_A_STEP, '\0');
    long hash = TemplateTokenizer.mix(source, length);
    for (int at = 0; at < length; at += CHARS_IN_A_STEP) {
      hash =
          TemplateTokenizer.mix(
              hash, zeroingDigits(at) + TemplateTokenizer.mix(0, zeroingDigits(at + 4)));
    }
    return hash;
  }

  @Nullable Statement get(long outline) {
    int slot = (int) outline & (outlines.length - 1);
    return outlines[slot] == outline ? statements[slot] : null;
  }

  /** Kept the second time, since an outline with a hexadecimal id in it never comes again. */
  void offer(long outline, TemplateBuffer template, Statement statement) {
    if (outlines.length < SLOTS) {
      statements = new Statement[SLOTS];
      outlines = new long[SLOTS];
    }
    int slot = (int) outline & (SLOTS - 1);
    if (outlines[slot] != outline) {
      statements[slot] = null;
      outlines[slot] = outline;
    } else if (!template.showsDigits()) {
      statements[slot] = statement;
    }
  }

  void clear() {
    Arrays.fill(statements, null);
  }

  /** Four characters side by side, each ASCII digit as 0. */
  private long zeroingDigits(int at) {
    long chars =
        text[at]
            | (long) text[at + 1] << 16
            | (long) text[at + 2] << 32
            | (long) text[at + 3] << 48;
    long values = chars ^ ('0' * LANES);
    long tenOrMore = ((values & (0x7FFF * LANES)) + (0x8000 - 10) * LANES) | values;
    return chars & ~((~tenOrMore >>> 15 & LANES) * 0xF);
  }
}

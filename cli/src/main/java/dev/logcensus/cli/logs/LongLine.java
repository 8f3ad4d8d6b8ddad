package dev.logcensus.cli.logs;

/**
 * Shortens a line that does not fit in a chunk, while it is read. It keeps the start of each
 * stretch between quotes, so that a JSON record stays whole and has the fields after its long
 * message.
 */
final class LongLine {
  private static final int LONGEST_STRETCH = 1 << 16;
  private static final int LONGEST_LINE = Chunk.SIZE / 2;
  private static final int UNICODE_DIGITS = 4;

  private int kept;
  private long dropped;
  private int stretch;
  private boolean afterBackslash;
  private int digitsToCome;
  private boolean isDropping;
  private boolean hasEnded;

  /** Takes the buffer that the line begins, whenever it has grown. Returns its new length. */
  int shorten(byte[] buffer, int length) {
    int at = kept;
    for (; at < length && buffer[at] != '\n'; at++) {
      byte next = buffer[at];
      boolean inEscape = afterBackslash || digitsToCome > 0;
      stretch = next == '"' && !inEscape ? 0 : Math.min(stretch + 1, LONGEST_STRETCH);
      isDropping = kept >= LONGEST_LINE || (inEscape ? isDropping : stretch == LONGEST_STRETCH);
      digitsToCome = afterBackslash && next == 'u' ? UNICODE_DIGITS : Math.max(0, digitsToCome - 1);
      afterBackslash = next == '\\' && !afterBackslash;
      if (!isDropping) {
        buffer[kept++] = next;
      }
    }
    hasEnded = at < length;
    dropped += at - kept;
    System.arraycopy(buffer, at, buffer, kept, length - at);
    return kept + length - at;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  long droppedBytes() {
    return dropped;
  }
}

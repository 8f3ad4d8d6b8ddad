package dev.logcensus.internal.limit;

import dev.logcensus.internal.statement.Statement;

/**
 * Remembers which shapes of message have come, and whether from one statement only. A shape is a
 * message's logger, the template that it fits, its length, a little of its last character, and
 * whether it came with arguments. A flood has few shapes, so a message of a new shape is worth a
 * closer look, even if it comes once in a million.
 *
 * <p>Any thread may use this. Two shapes may share a slot, and then pass for one.
 */
final class MessageShapes {
  private static final int SLOTS = 1 << 15;

  private static final byte UNSEEN = 0;
  private static final byte SEEN = 1;
  private static final byte IN_DOUBT = 2;
  private static final byte ALSO_CONSTANT = 3;

  private final byte[] kinds = new byte[SLOTS];
  private volatile boolean hasDoubts;

  /** Returns the part of a shape that all messages of one statement share. */
  static int baseOf(String logger, String template) {
    return ((31 * logger.hashCode() + template.hashCode()) * 0x9e3779b9) >>> 8;
  }

  static int shapeOf(int base, String message, boolean hasArguments) {
    int length = message.length();
    char last = length == 0 ? ' ' : message.charAt(length - 1);
    int ending = last >= '0' && last <= '9' ? 0 : 1 + last % 3;
    int size = Math.min(length, Statement.MAX_TEXT);
    return (base + 8 * size + 2 * ending + (hasArguments ? 1 : 0)) & (SLOTS - 1);
  }

  boolean isNew(int shape) {
    return kinds[shape] == UNSEEN;
  }

  boolean isOfOneStatement(int shape) {
    return kinds[shape] == SEEN;
  }

  void markSeen(int shape) {
    if (isNew(shape)) {
      kinds[shape] = SEEN;
    }
  }

  void markConstant(int shape) {
    kinds[shape] = ALSO_CONSTANT;
  }

  /** Notes that a message of code that has not been read had this shape. */
  void markInDoubt(int shape) {
    if (kinds[shape] != ALSO_CONSTANT) {
      kinds[shape] = IN_DOUBT;
      hasDoubts = true;
    }
  }

  /** Makes the shapes that were in doubt new again, once their code has had time to be read. */
  void clearDoubts() {
    if (hasDoubts) {
      hasDoubts = false;
      for (int shape = 0; shape < SLOTS; shape++) {
        if (kinds[shape] == IN_DOUBT) {
          kinds[shape] = UNSEEN;
        }
      }
    }
  }
}

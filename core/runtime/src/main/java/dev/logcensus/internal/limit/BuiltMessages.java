package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.LimitLines;
import dev.logcensus.internal.statement.Statement;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;

/**
 * Recognises most messages of one flooding statement that builds them, with the least work. It
 * leaves to {@link Wordings} each message that is unlike those before it, and so may be another
 * statement's. It is made anew every second. Any thread may ask.
 */
final class BuiltMessages {
  /** One message in this many is left too, so that a constant like the flood's is seen to recur. */
  private static final int MESSAGES_FOR_A_CLOSE_LOOK = 256;

  private static final int VALUE_CHARS = 3;
  private static final int VALUE_STARTS = 1 << 12;

  private final Predicate<String> fits;
  private final MessageShapes shapes;
  private final int base;
  private final int firstValueAt;

  /** How the first value has begun, where another statement would have words of its own. */
  private final boolean[] valueStarts = new boolean[VALUE_STARTS];

  BuiltMessages(String logger, String template, Predicate<String> fits, MessageShapes shapes) {
    this.fits = fits;
    this.shapes = shapes;
    this.base = MessageShapes.baseOf(logger, template);
    this.firstValueAt = Math.max(0, template.indexOf(Statement.VARIABLE));
  }

  boolean includes(String message, boolean hasArguments) {
    return shapes.isOfOneStatement(MessageShapes.shapeOf(base, message, hasArguments))
        && fits.test(message)
        && valueStartsAsBefore(message)
        && !LimitLines.isOne(message)
        && (ThreadLocalRandom.current().nextInt() & (MESSAGES_FOR_A_CLOSE_LOOK - 1)) != 0;
  }

  /** Reads up to the first digit, since numbers differ from message to message anyway. */
  private boolean valueStartsAsBefore(String message) {
    int hash = 0;
    for (int i = firstValueAt; i < Math.min(message.length(), firstValueAt + VALUE_CHARS); i++) {
      char next = message.charAt(i);
      if (next >= '0' && next <= '9') {
        break;
      }
      hash = 61 * hash + next;
    }
    int at = hash & (VALUE_STARTS - 1);
    if (valueStarts[at]) {
      return true;
    }
    valueStarts[at] = true;
    return false;
  }
}

package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.WordHash;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.statement.Level;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Confirms by the call's stack that a built message is the statement's whose template it fits. The
 * fit alone is a guess: a rare statement in a class that has not been read may write a message like
 * the flood's, and if that were suppressed, nothing would ever read its class.
 *
 * <p>Walking the stack takes microseconds, so it is done only for a message whose shape or first
 * words are new, and only so often. Any thread may ask, and a race only repeats a walk.
 */
final class GuessCheck {
  private static final int WALKS_IN_A_TICK = 200;
  private static final int LETTERS_OF_A_BEGINNING = 24;
  private static final int BEGINNINGS = 1 << 12;

  private final Capture capture;
  private final MessageShapes shapes;

  /** The hashes of the first words of confirmed messages. */
  private final int[] beginnings = new int[BEGINNINGS];

  // These are apart, so that a flood of ever new words leaves walks for a message of a new shape.
  private final AtomicInteger walksForShapes = new AtomicInteger(WALKS_IN_A_TICK);
  private final AtomicInteger walksForWords = new AtomicInteger(WALKS_IN_A_TICK);

  GuessCheck(Capture capture, MessageShapes shapes) {
    this.capture = capture;
    this.shapes = shapes;
  }

  /** Whether to take the text for that of {@code guess}, which it fits. */
  <E> boolean accepts(
      String logger,
      Level level,
      String text,
      Finding guess,
      int shape,
      E event,
      EventDetails<E> details) {
    int words =
        WordHash.of(MessageShapes.baseOf(logger, guess.template()), text, LETTERS_OF_A_BEGINNING);
    int at = (words ^ (words >>> 16)) & (BEGINNINGS - 1);
    boolean isNewShape = shapes.isNew(shape);
    if (!isNewShape && beginnings[at] == words) {
      return true;
    }
    if (details.isFromThisThread(event)) {
      if (!take(isNewShape ? walksForShapes : walksForWords)) {
        return true;
      }
      if (!capture.confirmSite(logger, level, text, guess, /* isNewText= */ false, event)) {
        return false;
      }
    }
    shapes.add(shape, /* isConstant= */ false);
    beginnings[at] = words;
    return true;
  }

  /** Whether a text that fits nothing known comes from a place that writes no constant words. */
  <E> boolean acceptsAsWordless(
      String logger, Level level, String text, Finding wordless, E event, EventDetails<E> details) {
    return details.isFromThisThread(event)
        && take(walksForWords)
        && capture.confirmSite(logger, level, text, wordless, /* isNewText= */ true, event);
  }

  /** Renews the walks. It is called about once a second. */
  void tick() {
    walksForShapes.set(WALKS_IN_A_TICK);
    walksForWords.set(WALKS_IN_A_TICK);
  }

  private static boolean take(AtomicInteger walks) {
    return walks.get() > 0 && walks.decrementAndGet() >= 0;
  }
}

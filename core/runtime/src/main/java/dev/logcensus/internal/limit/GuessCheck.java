package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.WordHash;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.statement.Level;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Confirms by the call's stack that a built message comes from code that has been read. Its fit to
 * a template alone is a guess: a rare statement in a class that has not been read may write a
 * message like the flood's, and if that were suppressed, nothing would ever read its class.
 *
 * <p>Walking the stack takes microseconds, so it is done only for a message whose shape or first
 * words are new, and only so often. Any thread may ask, and a race only repeats a walk.
 */
final class GuessCheck {
  private static final int WALKS_IN_A_TICK = 100;
  private static final int RATIONS = 64;
  private static final int LETTERS_OF_A_BEGINNING = 24;
  private static final int BEGINNINGS = 1 << 12;
  private static final int REFUSALS = 64;

  private final Capture capture;
  private final MessageShapes shapes;

  /** The hashes of the first words of confirmed messages. */
  private final int[] beginnings = new int[BEGINNINGS];

  /**
   * The same of the messages that were refused in this tick. An asynchronous logger asks about each
   * once more on its own thread, whose stack tells nothing.
   */
  private final int[] refused = new int[REFUSALS];

  /**
   * The walks of this tick. Each template has two rations, picked by its hash: one for new shapes,
   * and one for new words. So a flood of ever new words leaves walks for all other messages.
   */
  private final AtomicIntegerArray walks = new AtomicIntegerArray(RATIONS);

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
    int base = MessageShapes.baseOf(logger, guess.template());
    int words = WordHash.of(base, text, LETTERS_OF_A_BEGINNING);
    int at = placeOf(words);
    boolean isNewShape = shapes.isNew(shape);
    if (!isNewShape && beginnings[at] == words) {
      return true;
    }
    if (!details.isFromThisThread(event)) {
      if (refused[at & (REFUSALS - 1)] == words) {
        return false;
      }
    } else if (!takeWalk(base, isNewShape)) {
      return true;
    } else if (!capture.confirmSite(logger, level, text, /* fitsNothing= */ false, event)) {
      refused[at & (REFUSALS - 1)] = words;
      shapes.markInDoubt(shape);
      return false;
    }
    shapes.markSeen(shape);
    beginnings[at] = words;
    return true;
  }

  /** Whether a message with these first words has been confirmed for the template of this base. */
  boolean hasConfirmedWords(int base, String text) {
    int words = WordHash.of(base, text, LETTERS_OF_A_BEGINNING);
    return beginnings[placeOf(words)] == words;
  }

  /** Whether a text that fits nothing known comes from a place that writes no constant words. */
  <E> boolean acceptsAsWordless(
      String logger, Level level, String text, E event, EventDetails<E> details) {
    return details.isFromThisThread(event)
        && takeWalk(MessageShapes.baseOf(logger, ""), /* isForShape= */ true)
        && capture.confirmSite(logger, level, text, /* fitsNothing= */ true, event);
  }

  /** Renews the walks, and forgets the refusals. It is called about once a second. */
  void tick() {
    Arrays.fill(refused, 0);
    shapes.clearDoubts();
    for (int ration = 0; ration < RATIONS; ration++) {
      walks.set(ration, 0);
    }
  }

  private static int placeOf(int words) {
    return (words ^ (words >>> 16)) & (BEGINNINGS - 1);
  }

  private boolean takeWalk(int base, boolean isForShape) {
    int ration = (2 * base + (isForShape ? 1 : 0)) & (RATIONS - 1);
    return walks.get(ration) < WALKS_IN_A_TICK && walks.incrementAndGet(ration) <= WALKS_IN_A_TICK;
  }
}

package dev.logcensus.internal.capture;

import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.WordHashes;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Decides which log calls may walk their stack, which takes microseconds. It is a token bucket: an
 * application's start may need thousands of walks, so the bucket is large and refills slowly. Any
 * thread may ask; a race only spends or saves one walk.
 */
final class StackRation {
  private static final int STORE = 10_000;
  private static final int REFILL_IN_A_TICK = 40;

  /** No flood at lower levels may keep a new WARN or ERROR unnamed. */
  private static final int KEPT_FOR_SEVERE = 1_000;

  private static final int KEPT_FROM_SAMPLES = 6_000;

  private static final int WALKS_FOR_A_LOGGER = 120;
  private static final int FIRST_WORDS = 2;
  private static final int CHARS = 256;
  private static final int REMEMBERED = 1 << 13;

  private final AtomicInteger left = new AtomicInteger(STORE);

  /** The hashes of the words that have had a walk in this second. */
  private final int[] walked = new int[REMEMBERED];

  private boolean hasWalks;

  boolean take(Level level) {
    return takeAbove(level.isSevere() ? 0 : KEPT_FOR_SEVERE);
  }

  boolean takeForSample() {
    return takeAbove(KEPT_FROM_SAMPLES);
  }

  /**
   * Whether a text is worth a walk. A flood of one new statement goes on while its code is being
   * read, and must leave walks for a rare one beside it. So a text gets one if its first words are
   * new. Up to a lower bound it also does if any of its words are, as behind the prefix of a
   * facade.
   *
   * @param isBehind whether many stacks wait to be read, so that the bound is lower
   */
  boolean hasNewWords(
      LiveLogger logger, CharSequence text, boolean hasArguments, boolean isBehind) {
    int source = 31 * logger.hash + (hasArguments ? 7 : 0);
    int walks = logger.walksInTick;
    int most = isBehind ? WALKS_FOR_A_LOGGER / 4 : WALKS_FOR_A_LOGGER;
    boolean beginsAnew =
        walks < 4 * WALKS_FOR_A_LOGGER
            && isNew(source + WordHashes.ofBeginning(text, FIRST_WORDS, CHARS));
    if (!beginsAnew && walks >= most) {
      return false;
    }
    boolean isWorthIt = isNew(~source + WordHashes.ofBeginning(text, CHARS, CHARS)) || beginsAnew;
    if (isWorthIt) {
      logger.walksInTick++;
    }
    return isWorthIt;
  }

  /** It is called about once a second. */
  void refill() {
    left.set(Math.min(STORE, left.get() + REFILL_IN_A_TICK));
    if (hasWalks) {
      hasWalks = false;
      Arrays.fill(walked, 0);
    }
  }

  private boolean takeAbove(int kept) {
    return left.get() > kept && left.decrementAndGet() >= 0;
  }

  /** Each hash has two places, so that two busy texts do not keep evicting each other. */
  private boolean isNew(int hash) {
    int at = ((hash * 0x9e3779b9) >>> 16) & (REMEMBERED - 1);
    if (walked[at] == hash || walked[at ^ 1] == hash) {
      return false;
    }
    walked[walked[at] == 0 ? at : at ^ 1] = hash;
    hasWalks = true;
    return true;
  }
}

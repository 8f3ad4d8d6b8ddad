package dev.logcensus.internal.capture;

import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.Level;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Decides which log calls may walk the stack to find their code, which is expensive. It is a token
 * bucket: an application's start may need thousands of walks, so the bucket is large and refills
 * slowly. Any thread may ask; a race only spends or saves one walk.
 */
final class StackBudget {
  /* A flood of one new statement must not use up the walks before a rare statement beside it has had
   * one. So a text gets a walk if few texts that begin like it have had one lately. With plenty of
   * walks left, a text also gets one if it is the first with all its words, which tells apart the
   * statements behind a facade's common prefix. Samples and rechecks come last. */
  private static final int STORE = 10_000;
  private static final int KEPT_FROM_ALL_WORDS = 2_000;
  private static final int KEPT_FROM_SAMPLES = 6_000;
  private static final int KEPT_FROM_MANY_RECHECKS = 7_000;
  private static final int FEW_RECHECKS = 10;
  private static final int REFILL_IN_A_TICK = 40;
  private static final int TICKS_REMEMBERED = 10;
  private static final int TICKS_OF_A_RECHECK = 300;

  private static final int WALKS_OF_A_BEGINNING = 3;
  private static final int WALKS_OF_A_LOGGER = 120;
  private static final int WALKS_OF_A_LOGGER_WHEN_BEHIND = 30;
  private static final int LETTERS_OF_A_BEGINNING = 16;

  private final AtomicInteger left = new AtomicInteger(STORE);

  /** The recent walks, by the hash of what they were for. */
  private final byte[] walks = new byte[1 << 16];

  /** The hashes of the words that were rechecked. */
  private final int[] checked = new int[1 << 13];

  /** The hash of a logger's own name in the upper half, and of its counted name in the lower. */
  private final long[] names = new long[256];

  private int ticks;

  /**
   * Whether to walk the stack for a text whose statement is not known.
   *
   * @param isBehind whether many stacks wait to be read, so that only the first of a kind is worth
   *     its room
   */
  boolean allowsFinding(String logger, Level level, String text, boolean isBehind) {
    if (isSpent()) {
      return false;
    }
    int source = sourceOf(logger, level);
    int ofLogger = isBehind ? WALKS_OF_A_LOGGER_WHEN_BEHIND : WALKS_OF_A_LOGGER;
    int ofBeginning = isBehind ? 1 : WALKS_OF_A_BEGINNING;
    boolean beginsAnew = claim(WordHash.of(source, text, LETTERS_OF_A_BEGINNING), ofBeginning);
    if (!beginsAnew && (left.get() <= KEPT_FROM_ALL_WORDS || walks[placeOf(source)] >= ofLogger)) {
      return false;
    }
    boolean hasNewWords = claim(WordHash.of(~source, text, WordHash.CHARS_EXAMINED), 1);
    boolean allowed = beginsAnew || (hasNewWords && claim(source, ofLogger));
    return allowed && left.decrementAndGet() >= 0;
  }

  /**
   * Whether to walk the stack for a text that is taken to have no template, in case it is that of a
   * statement whose class has not been read. A logger whose every text has new words leaves some
   * walks for the others.
   */
  boolean allowsRecheck(String logger, Level level, String text) {
    if (!hasSamplesLeft()) {
      return false;
    }
    int source = sourceOf(logger, level);
    int recent = walks[placeOf(~source)];
    if (recent >= FEW_RECHECKS && left.get() <= KEPT_FROM_MANY_RECHECKS) {
      return false;
    }
    boolean beginsAnew = isUnchecked(WordHash.of(source, text, LETTERS_OF_A_BEGINNING));
    if (!beginsAnew && recent >= WALKS_OF_A_LOGGER) {
      return false;
    }
    if (!isUnchecked(WordHash.of(~source, text, WordHash.CHARS_EXAMINED))) {
      return false;
    }
    claim(~source, WALKS_OF_A_LOGGER);
    return left.decrementAndGet() >= 0;
  }

  boolean isSpent() {
    return left.get() <= 0;
  }

  /** Lets the next such text have the walk that this one had no room on its stack for. */
  void findingFailed(String logger, Level level, String text) {
    int source = sourceOf(logger, level);
    walks[placeOf(WordHash.of(source, text, LETTERS_OF_A_BEGINNING))] = 0;
    checked[placeOfChecked(WordHash.of(~source, text, WordHash.CHARS_EXAMINED))] = 0;
  }

  /** Whether to walk the stack for a known statement, to confirm it and to learn its call sites. */
  boolean allowsSample() {
    return hasSamplesLeft() && left.decrementAndGet() >= 0;
  }

  boolean hasSamplesLeft() {
    return left.get() > KEPT_FROM_SAMPLES;
  }

  void endTick() {
    left.updateAndGet(walksLeft -> Math.min(STORE, walksLeft + REFILL_IN_A_TICK));
    if (++ticks % TICKS_REMEMBERED == 0) {
      Arrays.fill(walks, (byte) 0);
    }
    if (ticks % TICKS_OF_A_RECHECK == 0) {
      Arrays.fill(checked, 0);
    }
  }

  private boolean isUnchecked(int hash) {
    int at = placeOfChecked(hash);
    boolean isNew = checked[at] != hash;
    if (isNew) {
      checked[at] = hash;
    }
    return isNew;
  }

  /** Each hash has two places, so that two busy texts do not keep evicting each other. */
  private int placeOfChecked(int hash) {
    int at = placeOf(hash) & (checked.length - 1);
    return checked[at] == hash || checked[at] == 0 ? at : at ^ 1;
  }

  private boolean claim(int hash, int most) {
    int at = placeOf(hash);
    if (walks[at] >= most) {
      return false;
    }
    walks[at]++;
    return true;
  }

  /** Generated names share their walks, or a logger for each session would use them all up. */
  private int sourceOf(String logger, Level level) {
    int hash = logger.hashCode();
    int at = placeOf(hash) & (names.length - 1);
    long known = names[at];
    if ((int) (known >>> Integer.SIZE) != hash) {
      int counted = GeneratedNames.logger(logger).hashCode();
      known = (long) hash << Integer.SIZE | Integer.toUnsignedLong(counted);
      names[at] = known;
    }
    return 31 * (int) known + level.ordinal();
  }

  private static int placeOf(int hash) {
    return (hash * 0x9e3779b9) >>> 16;
  }
}

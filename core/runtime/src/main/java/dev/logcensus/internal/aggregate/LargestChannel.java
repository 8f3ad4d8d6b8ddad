package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.live.Channel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Counts a statement's bytes once when both the logging threads and asynchronous appenders write
 * its events, as a console and an asynchronous file appender do. They report on different channels,
 * and the statement gets the total of the channel that wrote the most. To compare them event by
 * event, every log call would have to leave a record. Not thread-safe.
 */
final class LargestChannel {
  /* For each statement we keep how far each channel is behind the leading one, and pass on only what
   * moves the lead. An asynchronous appender that lags therefore adds nothing when it catches up.
   * A lag is forgotten after one to two periods, or else a channel that took over from another one,
   * as after a change of configuration, would count nothing for as long as the first one had run.
   * Only writes of old events are still set against a forgotten lag. */
  private static final int TICKS_IN_A_PERIOD = 10;
  private static final int MAX_STATEMENTS = 4096;
  private static final int BACKGROUND = Channel.BACKGROUND_WRITES.ordinal();
  private static final int CHANNELS = BACKGROUND + 1;

  private static final class Lags {
    final long[] behind = new long[CHANNELS];
    long forgotten;
    long leadInPeriod;
    boolean hasEvents;
    long unreported;
  }

  private final Map<Long, Lags> byStatement = new HashMap<>();
  private int ticks;

  /**
   * Returns by how many bytes the statement's total grows. A statement whose events the census does
   * not count, as because of its own filter, gets none.
   */
  long add(long statement, Channel channel, long bytes) {
    Lags lags = byStatement.get(statement);
    if (lags == null) {
      if (byStatement.size() >= MAX_STATEMENTS) {
        return bytes;
      }
      lags = new Lags();
      byStatement.put(statement, lags);
    }
    if (channel != Channel.LATE_WRITES) {
      return add(lags, channel.ordinal(), bytes);
    }
    long countedBefore = Math.min(bytes, lags.forgotten);
    lags.forgotten -= countedBefore;
    return add(lags, BACKGROUND, bytes - countedBefore);
  }

  private static long add(Lags lags, int channel, long bytes) {
    long lead = Math.max(0, bytes - lags.behind[channel]);
    for (int each = 0; each < CHANNELS; each++) {
      lags.behind[each] += lead;
    }
    lags.behind[channel] -= bytes;
    // At least 1 marks the statement as active, also while no appender writes it.
    lags.leadInPeriod += Math.max(1, lead);
    lags.hasEvents |= channel == Channel.EVENTS.ordinal();
    long grown = lags.unreported + lead;
    lags.unreported = lags.hasEvents ? 0 : grown;
    return lags.hasEvents ? grown : 0;
  }

  void endTick() {
    if (++ticks % TICKS_IN_A_PERIOD == 0) {
      if (byStatement.size() > MAX_STATEMENTS / 2) {
        byStatement.values().removeIf(lags -> lags.leadInPeriod == 0);
      }
      for (Lags lags : byStatement.values()) {
        lags.forgotten += Math.max(0, lags.behind[BACKGROUND] - lags.leadInPeriod);
        lags.unreported = lags.leadInPeriod == 0 ? 0 : lags.unreported;
        Arrays.setAll(lags.behind, channel -> Math.min(lags.behind[channel], lags.leadInPeriod));
        lags.leadInPeriod = 0;
      }
    }
  }
}

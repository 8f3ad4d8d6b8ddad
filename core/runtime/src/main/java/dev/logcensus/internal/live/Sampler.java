package dev.logcensus.internal.live;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks ever fewer of a statement's events: all at first, and then half as many after each run of
 * samples. The gaps are random, so as not to fall in with a pattern in the events. Any thread may
 * draw, and a race only moves a sample.
 */
final class Sampler {
  private static final int LONGEST_GAP = 1 << 17;

  private final int samplesInARun;

  /** The mean number of events from one sample to the next. */
  private int gap = 1;

  private int untilNext;
  private int samples;

  Sampler(int samplesInARun) {
    this.samplesInARun = samplesInARun;
  }

  /** Returns for how many events this one stands, or 0 if it is no sample. */
  int draw() {
    return --untilNext > 0 ? 0 : take();
  }

  private int take() {
    int weight = gap;
    if (++samples >= samplesInARun) {
      samples = 0;
      gap = Math.min(2 * weight, LONGEST_GAP);
    }
    untilNext = ThreadLocalRandom.current().nextInt(1, 2 * gap);
    return weight;
  }

  /** Lets a statement that has slowed down be sampled again. */
  void shortenGapTo(long events) {
    if (gap > events) {
      gap = (int) events;
      untilNext = Math.min(untilNext, gap);
    }
  }
}

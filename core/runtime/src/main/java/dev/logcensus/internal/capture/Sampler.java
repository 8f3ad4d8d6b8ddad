package dev.logcensus.internal.capture;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks ever fewer of a statement's events: all at first, and then half as many after each run of
 * samples. It picks at random, so as not to fall in with a pattern in the events. Any thread may
 * draw, and a race only moves a sample.
 */
final class Sampler {
  private static final int LONGEST_GAP = 1 << 17;

  private final int samplesInARun;

  /** The mean number of events from one sample to the next. It is a power of two. */
  private int gap = 1;

  private int samples;

  Sampler(int samplesInARun) {
    this.samplesInARun = samplesInARun;
  }

  /** Returns for how many events this one stands, or 0 if it is no sample. */
  int draw() {
    int weight = gap;
    if ((ThreadLocalRandom.current().nextInt() & (weight - 1)) != 0) {
      return 0;
    }
    if (++samples >= samplesInARun) {
      samples = 0;
      gap = Math.min(2 * weight, LONGEST_GAP);
    }
    return weight;
  }

  /** Lets a statement that has slowed down be sampled again. */
  void shortenGapTo(long events) {
    if (gap > events) {
      gap = Integer.highestOneBit((int) events);
    }
  }
}

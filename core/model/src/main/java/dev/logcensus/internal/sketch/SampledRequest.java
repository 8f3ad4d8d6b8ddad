package dev.logcensus.internal.sketch;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** The distinct statements of one request in a {@link RequestSample}. */
final class SampledRequest {
  static final int MAX_STATEMENTS = 32;

  final long hash;

  /** Whether the sample may have missed its first statements, which excludes it from results. */
  boolean doubtful;

  /** The statement ids, in ascending order. */
  private long[] ids = {};

  SampledRequest(long hash) {
    this.hash = hash;
  }

  void add(long id) {
    int at = -Arrays.binarySearch(ids, id) - 1;
    if (at < 0) {
      return;
    }
    if (ids.length < MAX_STATEMENTS) {
      ids = Arrays.copyOf(ids, ids.length + 1);
      System.arraycopy(ids, at, ids, at + 1, ids.length - 1 - at);
      ids[at] = id;
      return;
    }
    int worst = 0;
    for (int i = 1; i < ids.length; i++) {
      if (dropPriority(ids[i]) > dropPriority(ids[worst])) {
        worst = i;
      }
    }
    if (dropPriority(id) < dropPriority(ids[worst])) {
      ids[worst] = id;
      Arrays.sort(ids);
    }
  }

  void add(SampledRequest other) {
    doubtful |= other.doubtful;
    for (long id : other.ids) {
      add(id);
    }
  }

  void remap(LongUnaryOperator newId) {
    ids = Arrays.stream(ids).map(newId).sorted().distinct().toArray();
  }

  long[] ids() {
    return ids.clone();
  }

  /**
   * Decides which statements an overfull request keeps. Keeping the first would always lose the
   * error at its end; this favours no statement, and gives the same choice on every instance.
   */
  private long dropPriority(long id) {
    return HashProbes.next(id ^ hash);
  }
}

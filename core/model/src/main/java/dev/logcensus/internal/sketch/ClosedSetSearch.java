package dev.logcensus.internal.sketch;

import dev.logcensus.internal.sketch.FpTree.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Finds the closed item sets of some transactions for {@link ItemSets}. It is a variant of
 * FP-Growth that visits each closed set once and builds no tree for any other set.
 */
final class ClosedSetSearch {
  /* Each step adds one item to the set, and with it every commoner item that all the remaining
   * transactions have (item merging). If they also share an item that the search has passed over,
   * nothing in this branch can be closed, and it is dropped. The test needs no earlier result, so
   * memory does not grow with the number of sets and the search may stop at any moment. */

  /** Receives the closed sets that the search finds. */
  interface Collector {
    /** Returns the least count that is still of interest. It may rise during the search. */
    int minCount();

    void accept(BitSet items, int count);
  }

  private final List<int[]> transactions;
  private final Collector collector;
  private final BooleanSupplier outOfTime;

  /** For each item, the indexes of the transactions that have it. */
  private final BitSet[] holders;

  /** Each transaction lists ranks below {@code items}, ascending. */
  ClosedSetSearch(
      List<int[]> transactions, int items, Collector collector, BooleanSupplier outOfTime) {
    this.transactions = transactions;
    this.collector = collector;
    this.outOfTime = outOfTime;
    holders = new BitSet[items];
    Arrays.setAll(holders, item -> new BitSet());
    for (int index = 0; index < transactions.size(); index++) {
      for (int item : transactions.get(index)) {
        holders[item].set(index);
      }
    }
  }

  /** Returns false if time ran out. */
  boolean run() {
    var all = new BitSet();
    all.set(0, transactions.size());
    List<Path> paths = new ArrayList<>();
    transactions.forEach(items -> paths.add(new Path(items, 1)));
    return all.isEmpty() || grow(new BitSet(), all, paths, holders.length);
  }

  /**
   * Extends {@code set} recursively. {@code cover} holds the transactions that contain all of it,
   * and every item in {@code paths} is below {@code end}.
   */
  private boolean grow(BitSet set, BitSet cover, List<Path> paths, int end) {
    int count = cover.cardinality();
    int[] counts = new int[end];
    for (Path path : paths) {
      for (int item : path.items()) {
        counts[item] += path.count();
      }
    }
    for (int item = 0; item < end; item++) {
      if (counts[item] == count) {
        set.set(item);
      }
    }
    collector.accept(set, count);

    int minCount = collector.minCount();
    boolean[] kept = new boolean[end];
    for (int item = 0; item < end; item++) {
      kept[item] = counts[item] >= minCount && counts[item] < count;
    }
    for (FpTree.ItemNodes column : new FpTree(paths, kept).columns()) {
      if (outOfTime.getAsBoolean()) {
        return false;
      }
      if (counts[column.item] >= collector.minCount() && !branch(set, cover, column)) {
        return false;
      }
    }
    return true;
  }

  private boolean branch(BitSet set, BitSet cover, FpTree.ItemNodes column) {
    var narrower = (BitSet) cover.clone();
    narrower.and(holders[column.item]);
    for (int item : transactions.get(narrower.nextSetBit(0))) {
      if (item > column.item && !set.get(item) && allHave(narrower, item)) {
        return true;
      }
    }
    var larger = (BitSet) set.clone();
    larger.set(column.item);
    return grow(larger, narrower, column.pathsAbove(), column.item);
  }

  private boolean allHave(BitSet cover, int item) {
    for (int index = cover.nextSetBit(0); index >= 0; index = cover.nextSetBit(index + 1)) {
      if (!holders[item].get(index)) {
        return false;
      }
    }
    return true;
  }
}

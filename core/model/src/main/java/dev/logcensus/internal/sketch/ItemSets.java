package dev.logcensus.internal.sketch;

import static java.util.Comparator.comparingDouble;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/**
 * Finds items that occur together, such as the statements that one request logs. It reports closed
 * sets of two or more items: those to which no item can be added without losing a transaction.
 * Counts are exact for the given transactions.
 *
 * <p>The best set is the one whose count most exceeds what independent items would give, count * (1
 * - 1 / lift). Ranked by count alone, chance combinations of common items would hide a rare
 * incident. Ties go to the higher count.
 */
public final class ItemSets {
  /**
   * Items that occur together.
   *
   * @param items in ascending signed order
   * @param count the transactions that have them all
   * @param support the count as a share of all transactions
   * @param confidence the count as a share of the transactions that have the set's rarest item
   * @param lift the support divided by the product of the items' own supports; always finite
   */
  public record ItemSet(
      List<Long> items, int count, double support, double confidence, double lift) {}

  /**
   * What a search found.
   *
   * @param sets the best first
   * @param complete false if time ran out: each set is still closed and rightly counted, but better
   *     ones may be missing
   */
  public record SearchResult(List<ItemSet> sets, boolean complete) {}

  private static final Comparator<ItemSet> BEST_FIRST =
      comparingDouble(ItemSets::excess)
          .thenComparingInt(ItemSet::count)
          .reversed()
          .thenComparing(ItemSet::items, ItemSets::compareItems);

  private ItemSets() {}

  /**
   * Returns the best {@code limit} sets among those in at least {@code minCount} transactions.
   * Neither order nor repetition within a transaction matters.
   */
  public static SearchResult mine(
      List<long[]> transactions, int minCount, int limit, BooleanSupplier outOfTime) {
    return search(transactions, transactions, minCount, limit, outOfTime);
  }

  /** Like {@link #mine}, for sets with {@code item}. Figures still refer to all transactions. */
  public static SearchResult mineContaining(
      long item, List<long[]> transactions, int minCount, int limit, BooleanSupplier outOfTime) {
    List<long[]> holders =
        transactions.stream().filter(ids -> Arrays.stream(ids).anyMatch(id -> id == item)).toList();
    return search(transactions, holders, minCount, limit, outOfTime);
  }

  private static SearchResult search(
      List<long[]> all, List<long[]> searched, int minCount, int limit, BooleanSupplier outOfTime) {
    if (minCount < 1 || limit < 1) {
      throw new IllegalArgumentException(
          "minCount and limit must be positive, found " + minCount + " and " + limit);
    }
    Map<Long, Integer> counts = countItems(searched);
    long[] ranked =
        counts.entrySet().stream()
            .filter(entry -> entry.getValue() >= minCount)
            .sorted(Map.Entry.<Long, Integer>comparingByValue().reversed())
            .mapToLong(Map.Entry::getKey)
            .toArray();
    var best = new Best(ranked, all, minCount, limit);
    boolean complete =
        new ClosedSetSearch(toRanks(searched, ranked), ranked.length, best, outOfTime).run();
    return new SearchResult(List.copyOf(best.sets), complete);
  }

  private static Map<Long, Integer> countItems(List<long[]> transactions) {
    Map<Long, Integer> counts = new HashMap<>();
    for (long[] ids : transactions) {
      Arrays.stream(ids).distinct().forEach(id -> counts.merge(id, 1, Integer::sum));
    }
    return counts;
  }

  private static List<int[]> toRanks(List<long[]> transactions, long[] ranked) {
    Map<Long, Integer> ranks = new HashMap<>();
    for (long id : ranked) {
      ranks.put(id, ranks.size());
    }
    return transactions.stream()
        .map(ids -> Arrays.stream(ids).mapToInt(id -> ranks.getOrDefault(id, -1)))
        .map(items -> items.filter(rank -> rank >= 0).sorted().distinct().toArray())
        .toList();
  }

  private static double excess(ItemSet set) {
    return set.count() * (1 - 1 / set.lift());
  }

  private static int compareItems(List<Long> a, List<Long> b) {
    return Arrays.compare(a.toArray(Long[]::new), b.toArray(Long[]::new));
  }

  /** Keeps the best sets so far. */
  private static final class Best implements ClosedSetSearch.Collector {
    private final TreeSet<ItemSet> sets = new TreeSet<>(BEST_FIRST);
    private final long[] ids;
    private final int[] itemCounts;
    private final double transactions;
    private final int limit;
    private int minCount;

    Best(long[] ids, List<long[]> all, int minCount, int limit) {
      Map<Long, Integer> counts = countItems(all);
      this.ids = ids;
      this.itemCounts = Arrays.stream(ids).mapToInt(id -> counts.getOrDefault(id, 0)).toArray();
      this.transactions = all.size();
      this.minCount = minCount;
      this.limit = limit;
    }

    @Override
    public int minCount() {
      return minCount;
    }

    @Override
    public void accept(BitSet items, int count) {
      if (count < minCount || items.cardinality() < 2) {
        return;
      }
      sets.add(describe(items, count));
      if (sets.size() > limit) {
        sets.pollLast();
        // No set's excess is above its count, so rarer sets can no longer get in.
        minCount = Math.max(minCount, (int) Math.ceil(excess(sets.last())));
      }
    }

    private ItemSet describe(BitSet items, int count) {
      int[] counts = items.stream().map(rank -> itemCounts[rank]).sorted().toArray();
      double confidence = (double) count / counts[0];
      double lift = confidence;
      for (int i = 1; i < counts.length; i++) {
        lift *= transactions / counts[i];
      }
      return new ItemSet(
          items.stream().mapToObj(rank -> ids[rank]).sorted().toList(),
          count,
          count / transactions,
          confidence,
          Math.min(lift, Double.MAX_VALUE));
    }
  }
}

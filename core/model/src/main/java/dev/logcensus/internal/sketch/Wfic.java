package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the heaviest items of a stream in bounded memory. The algorithm is Weighted Frequent Item
 * Counting (WFIC): Misra-Gries with weights, mergeable, and amortized O(1).
 *
 * <p>Each arrival carries one weight for each <em>lane</em>, so one set of rows ranks the same
 * items by several measures. In every lane, with W its total, the true weight of an item lies in
 * {@code [counted, counted + error]}; an item without a row weighs at most {@link #floor}; and both
 * error and floor are at most εW. Not thread-safe. Rows are numbered from 0 and renumbered on
 * eviction.
 */
public final class Wfic<T> {
  /* Hu, Guo and Chen keep a counter f and the amount df taken from it. Here `counted` is f + df,
   * `floor` is the sum of all reductions and `missed` is the floor at admission, so that
   * f = counted + missed - floor and a reduction only has to raise the floor. It raises it to the
   * k-th largest counter, k = 1/ε, once 2k rows are in use (Anderson et al., IMC 2017). That takes
   * from at least k counters what it adds to the floor, hence floor <= W/k; and it frees k rows,
   * hence amortized O(1). A row leaves when its f is spent in every lane. */

  /** What a summary needs to know about its items. */
  public interface Policy<T> {
    /** Chooses the item to keep when two items have the same key. */
    default T combine(T held, T arriving) {
      return held;
    }

    /** Called for each row just before it is evicted. */
    default void evicted(Wfic<T> from, int row) {}
  }

  /** Reads an item from the wire. */
  public interface ItemReader<T> {
    T read(WireInput in) throws WireFormatException;
  }

  private static final int MAX_STORED_ROWS = 1 << 20;

  private final int lanes;
  private final int stride;
  private final Policy<T> policy;
  private final long[] floors;
  private int k;
  private int size;
  private int reduceAt;

  /** For each row: its key, then counted and missed for each lane. */
  private long[] cells = {};

  private @Nullable Object[] items = {};

  private RowIndex index = new RowIndex(0);

  public Wfic(double epsilon, int lanes, Policy<T> policy) {
    this.lanes = lanes;
    this.stride = 1 + 2 * lanes;
    this.policy = policy;
    this.floors = new long[lanes];
    this.k = (int) Math.ceil(1 / epsilon);
    this.reduceAt = 2 * k;
  }

  /** Returns the row of {@code key}, or -1. */
  public int find(long key) {
    return index.find(key, cells, stride, size);
  }

  /** Returns the row of {@code key}, which is admitted with {@code item} if it has none. */
  public int rowFor(long key, T item) {
    int row = find(key);
    if (row >= 0) {
      return row;
    }
    if (size >= reduceAt) {
      reduce(k);
    }
    return append(key, item);
  }

  public void add(int row, int lane, long weight) {
    int at = counterOf(row, lane);
    cells[at] = Saturating.add(cells[at], weight);
  }

  public int size() {
    return size;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // only items of T are stored, up to size
  public T item(int row) {
    return (T) items[row];
  }

  /** Lets the policy choose between the row's item and {@code arriving}. */
  public void offer(int row, T arriving) {
    items[row] = policy.combine(item(row), arriving);
  }

  /** Returns the exact weight since the row was admitted: a lower bound. */
  public long counted(int row, int lane) {
    return cells[counterOf(row, lane)];
  }

  /** Returns the most that the item can have weighed before its row was admitted. */
  public long error(int row, int lane) {
    return Math.max(0, cells[counterOf(row, lane) + 1]);
  }

  /** Returns the most that an item without a row can weigh. */
  public long floor(int lane) {
    return floors[lane];
  }

  /**
   * Overwrites a row's weight and error. The caller must supply true bounds, which may exceed εW.
   */
  public void restate(int row, int lane, long counted, long error) {
    cells[counterOf(row, lane)] = counted;
    cells[counterOf(row, lane) + 1] = error;
  }

  /** Overwrites the floor of a lane, on the same terms as {@link #restate}. */
  public void restateFloor(int lane, long floor) {
    floors[lane] = floor;
  }

  /** Adds all that {@code other} saw. The bounds then hold for the larger of the two ε. */
  public void add(Wfic<T> other) {
    boolean otherIsExact = Arrays.stream(other.floors).allMatch(floor -> floor == 0);
    for (int row = 0; row < size && !otherIsExact; row++) {
      if (other.find(cells[row * stride]) < 0) {
        for (int lane = 0; lane < lanes; lane++) {
          addMissed(row, lane, other.floors[lane]);
        }
      }
    }
    for (int theirs = 0; theirs < other.size; theirs++) {
      int row = unite(other.cells[theirs * stride], other.item(theirs));
      for (int lane = 0; lane < lanes; lane++) {
        add(row, lane, other.counted(theirs, lane));
        addMissed(row, lane, other.cells[counterOf(theirs, lane) + 1]);
      }
    }
    for (int lane = 0; lane < lanes; lane++) {
      floors[lane] = Saturating.add(floors[lane], other.floors[lane]);
    }
    // The finer summary's rows are kept, so that a copy into an empty one loses nothing.
    k = Math.max(k, other.k);
    reduceAt = Math.max(reduceAt, other.reduceAt);
    if (size > reduceAt) {
      reduce(k);
    }
  }

  /**
   * Replaces each item by {@code change} of it, and unites rows whose keys are then equal. Counted
   * weight is neither lost nor doubled. The error of a united row is no bound: any number of its
   * members may have been evicted, which only the policy can know.
   */
  public void regroup(UnaryOperator<T> change, ToLongFunction<T> keyOf) {
    // The result is built separately, so that an Error leaves this summary as it was.
    Wfic<T> next = new Wfic<>(1, lanes, policy);
    System.arraycopy(floors, 0, next.floors, 0, lanes);
    next.resize(items.length);
    for (int old = 0; old < size; old++) {
      T item = change.apply(item(old));
      int rowsBefore = next.size;
      int row = next.unite(keyOf.applyAsLong(item), item);
      for (int lane = 0; lane < lanes; lane++) {
        next.add(row, lane, counted(old, lane));
        // Adds the counters f, not the errors: that keeps floor <= W/k.
        next.addMissed(
            row,
            lane,
            next.size > rowsBefore || upper(old, lane) > floors[lane]
                ? cells[counterOf(old, lane) + 1] - floors[lane]
                : -counted(old, lane));
      }
    }
    cells = next.cells;
    items = next.items;
    index = next.index;
    size = next.size;
  }

  /** Evicts all but about {@code rows} for each lane. Below 1/ε of them the floor may pass εW. */
  public void reduce(int rows) {
    if (size < rows) {
      return;
    }
    // Whether a row stays is unpredictable, so this code avoids branching on it.
    long[] uppers = new long[size];
    int[] stays = new int[size];
    for (int lane = 0; lane < lanes; lane++) {
      for (int row = 0; row < size; row++) {
        uppers[row] = upper(row, lane);
      }
      long floor = Math.max(floors[lane], QuickSelect.reachedBy(uppers, rows));
      floors[lane] = floor;
      for (int row = 0; row < size; row++) {
        stays[row] |= (int) ((floor - uppers[row]) >>> 63);
      }
    }
    int[] order = new int[size];
    int kept = 0;
    for (int row = 0; row < size; row++) {
      order[kept] = row;
      order[size - 1 - (row - kept)] = row;
      kept += stays[row];
    }
    for (int i = kept; i < size; i++) {
      policy.evicted(this, order[i]);
    }
    // The size is set first, so that an Error during the moves can lose a row but never duplicate
    // one.
    size = kept;
    // Only the rows beyond the new end move, each into the place of one that left.
    for (int last = kept - 1, hole = order.length - 1;
        last >= 0 && order[last] >= kept;
        last--, hole--) {
      System.arraycopy(cells, order[last] * stride, cells, order[hole] * stride, stride);
      items[order[hole]] = items[order[last]];
    }
    Arrays.fill(items, kept, order.length, null);
    reduceAt = Math.max(2 * k, kept + (k + 1) / 2);
    index.clear();
    indexRows();
  }

  /** Releases unused capacity. */
  public void trim() {
    resize(size);
  }

  /** Returns the heap bytes, without the items themselves. */
  public long footprint() {
    return 80 + 8L * cells.length + 4L * items.length + index.footprint();
  }

  /** Writes k, the floors, the number of rows, then each row's item, counted and error. */
  public void writeTo(WireOutput out, BiConsumer<T, WireOutput> itemWriter) {
    out.number(k);
    for (long floor : floors) {
      out.number(floor);
    }
    out.number(size);
    for (int row = 0; row < size; row++) {
      itemWriter.accept(item(row), out);
      for (int lane = 0; lane < lanes; lane++) {
        out.number(counted(row, lane));
        out.number(error(row, lane));
      }
    }
  }

  /** Fills this summary, which must be empty, with what {@link #writeTo} wrote. */
  public void readFrom(WireInput in, ItemReader<T> itemReader, ToLongFunction<T> keyOf)
      throws WireFormatException {
    long storedK = in.number();
    if (storedK < 1 || storedK > MAX_STORED_ROWS) {
      throw new WireFormatException("an epsilon of 1/" + storedK + " is out of range");
    }
    k = (int) storedK;
    for (int lane = 0; lane < lanes; lane++) {
      floors[lane] = in.number();
    }
    int rows = in.count("rows", MAX_STORED_ROWS);
    reduceAt = Math.max(2 * k, rows);
    while (size < rows) {
      T item = itemReader.read(in);
      long key = keyOf.applyAsLong(item);
      if (find(key) >= 0) {
        throw new WireFormatException("a row is stored twice");
      }
      int row = append(key, item);
      for (int lane = 0; lane < lanes; lane++) {
        cells[counterOf(row, lane)] = in.number();
        cells[counterOf(row, lane) + 1] = in.number();
      }
    }
  }

  private int unite(long key, T item) {
    int row = find(key);
    if (row < 0) {
      return append(key, item);
    }
    offer(row, item);
    return row;
  }

  private int append(long key, T item) {
    if (size == items.length) {
      resize(size < reduceAt ? Math.min(reduceAt, Math.max(4, 2 * size)) : size + size / 2);
    }
    int row = size;
    items[row] = item;
    cells[row * stride] = key;
    for (int lane = 0; lane < lanes; lane++) {
      cells[counterOf(row, lane)] = 0;
      cells[counterOf(row, lane) + 1] = floors[lane];
    }
    index.add(key, row);
    size++;
    return row;
  }

  private void resize(int rows) {
    long[] newCells = Arrays.copyOf(cells, rows * stride);
    @Nullable Object[] newItems = Arrays.copyOf(items, rows);
    index = new RowIndex(rows);
    cells = newCells;
    items = newItems;
    indexRows();
  }

  private void indexRows() {
    for (int row = 0; row < size; row++) {
      index.add(cells[row * stride], row);
    }
  }

  private void addMissed(int row, int lane, long amount) {
    int at = counterOf(row, lane) + 1;
    cells[at] =
        cells[at] < 0 || amount < 0 ? cells[at] + amount : Saturating.add(cells[at], amount);
  }

  private long upper(int row, int lane) {
    int at = counterOf(row, lane);
    long sum = cells[at] + cells[at + 1];
    return sum >= 0 ? sum : cells[at + 1] < 0 ? 0 : Long.MAX_VALUE;
  }

  private int counterOf(int row, int lane) {
    return row * stride + 1 + 2 * lane;
  }
}

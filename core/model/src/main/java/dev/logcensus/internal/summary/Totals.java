package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Exact totals by level and by name, where the names are either log types or loggers. Beyond 256
 * names, all further ones share one entry.
 */
public final class Totals {
  /** Stands for the loggers that were unknown, or too many to count apart. */
  public static final String ANY_LOGGER = "";

  private static final int MAX_NAMES = 256;
  private static final int MEASURES = Measure.ALL.size();

  private final String overflow;
  private final Map<String, long[]> byName = new HashMap<>();

  private Totals(String overflow) {
    this.overflow = overflow;
  }

  /** Empty totals whose names are types. */
  public static Totals byType() {
    return new Totals("other");
  }

  /** Empty totals whose names are loggers. */
  public static Totals byLogger() {
    return new Totals(ANY_LOGGER);
  }

  public NavigableSet<String> names() {
    return new TreeSet<>(byName.keySet());
  }

  public Figures of(String name, Level level) {
    long[] cells = byName.get(name);
    return cells == null ? Figures.ZERO : figures(cells, level);
  }

  public Figures of(String name) {
    return Level.ALL.stream().map(level -> of(name, level)).reduce(Figures.ZERO, Figures::plus);
  }

  public Figures of(Level level) {
    return byName.values().stream()
        .map(cells -> figures(cells, level))
        .reduce(Figures.ZERO, Figures::plus);
  }

  public Figures sum() {
    return Level.ALL.stream().map(this::of).reduce(Figures.ZERO, Figures::plus);
  }

  /** Returns what was added since these totals were {@code earlier}. */
  public Totals minus(Totals earlier) {
    Totals rest = new Totals(overflow);
    for (String name : byName.keySet()) {
      for (Level level : Level.ALL) {
        Figures added = of(name, level).minus(earlier.of(name, level));
        if (!added.equals(Figures.ZERO)) {
          rest.add(name, level, added);
        }
      }
    }
    return rest;
  }

  boolean isEmpty() {
    return byName.isEmpty();
  }

  /**
   * Adds atomically with respect to an Error: no method is called after the first cell is written.
   */
  public void add(String name, Level level, Figures figures) {
    long[] cells = byName.get(name);
    if (cells == null) {
      String key = byName.size() < MAX_NAMES ? name : overflow;
      cells = byName.computeIfAbsent(key, absent -> new long[MEASURES * Level.ALL.size()]);
    }
    int at = MEASURES * level.ordinal();
    long events = Saturating.add(cells[at], figures.events());
    long bytes = Saturating.add(cells[at + 1], figures.bytes());
    cells[at + 2] = Saturating.add(cells[at + 2], figures.weight());
    cells[at + 1] = bytes;
    cells[at] = events;
  }

  Totals plus(Totals other) {
    Totals sum = new Totals(overflow);
    byName.forEach((name, cells) -> sum.byName.put(name, cells.clone()));
    other.byName.forEach(
        (name, cells) -> Level.ALL.forEach(level -> sum.add(name, level, figures(cells, level))));
    return sum;
  }

  void writeTo(WireOutput out) {
    out.number(byName.size());
    for (String name : names()) {
      out.text(name);
      Level.ALL.forEach(level -> of(name, level).writeTo(out));
    }
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("names", MAX_NAMES + 1); left > 0; left--) {
      String name = in.text();
      for (Level level : Level.ALL) {
        add(name, level, Figures.readFrom(in));
      }
    }
  }

  private static Figures figures(long[] cells, Level level) {
    int at = MEASURES * level.ordinal();
    return new Figures(cells[at], cells[at + 1], cells[at + 2]);
  }
}

package dev.logcensus.internal.capture;

import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts by type and level the events that found no room even for their logger. Any thread may add
 * and none waits.
 */
final class ShedCounters {
  /** Rules are replaced twice a second at most, so no thread is this many versions behind. */
  private static final int VERSIONS_KEPT = 8;

  private final List<ByType> versions = new ArrayList<>();
  private volatile ByType byType;

  ShedCounters(Rules rules) {
    byType = new ByType(rules);
    versions.add(byType);
  }

  void add(String logger, Level level, long events, long bytes) {
    byType.add(logger, level, events, bytes);
  }

  void use(Rules rules) {
    ByType next = new ByType(rules);
    versions.add(next);
    byType = next;
  }

  void harvest(Backlog.Sink to) {
    versions.forEach(version -> version.harvest(to));
  }

  void tidy(Backlog.Sink to) {
    while (versions.size() > VERSIONS_KEPT) {
      versions.get(0).harvest(to);
      versions.remove(0);
    }
  }

  private static final class ByType {
    private final Rules rules;

    /** For each level in turn, events and bytes. Never changed after construction. */
    private final Map<String, LongAdder[]> adders = new HashMap<>();

    /** The same figures as of the last harvest. */
    private final Map<String, long[]> harvested = new HashMap<>();

    ByType(Rules rules) {
      this.rules = rules;
      for (LogType type : rules.types()) {
        LongAdder[] row = new LongAdder[2 * Level.ALL.size()];
        Arrays.setAll(row, i -> new LongAdder());
        adders.put(type.name(), row);
      }
    }

    void add(String logger, Level level, long events, long bytes) {
      LongAdder[] row = rowOf(rules.classify(logger, level));
      row[2 * level.ordinal() + 1].add(Math.max(0, bytes));
      row[2 * level.ordinal()].add(events);
    }

    void harvest(Backlog.Sink to) {
      for (LogType type : rules.types()) {
        LongAdder[] row = rowOf(type);
        long[] before = harvested.computeIfAbsent(type.name(), name -> new long[row.length]);
        for (Level level : Level.ALL) {
          int at = 2 * level.ordinal();
          long events = row[at].sum() - before[at];
          long bytes = row[at + 1].sum() - before[at + 1];
          if (events > 0 || bytes > 0) {
            to.shed(type, level, events, bytes);
            before[at] += events;
            before[at + 1] += bytes;
          }
        }
      }
    }

    private LongAdder[] rowOf(LogType type) {
      return Objects.requireNonNull(adders.get(type.name()));
    }
  }
}

package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Counter;
import dev.logcensus.internal.capture.SuppressionCounter;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Counts the suppressed events of one rate-limited statement separately for each exception cause.
 * Any thread may find and add, and none waits; only the summarizer collects the counts and removes.
 */
final class CauseCounters {
  private static final int MOST = 256;

  /** So many events in a tick make a flood, in which threads should not share a cell. */
  static final int HOT = 1000;

  /** Stands for the entries after the last harvest, so that none can be added. */
  private static final CauseEntry[] CLOSED = {};

  /** One cause. */
  static final class CauseEntry {
    final long id;
    final SuppressionCounter counter;
    long tickEvents;

    CauseEntry(long id, SuppressionCounter counter) {
      this.id = id;
      this.counter = counter;
    }
  }

  private final AtomicReference<CauseEntry[]> entries = new AtomicReference<>(new CauseEntry[0]);

  /** How many more counters all statements together may have. */
  private final AtomicInteger room;

  CauseCounters(AtomicInteger room) {
    this.room = room;
  }

  @Nullable SuppressionCounter find(long id) {
    for (CauseEntry entry : current()) {
      if (entry.id == id) {
        return entry.counter;
      }
    }
    return null;
  }

  /** Does nothing if the cause has a counter, or there is no room for one. */
  void add(long id, SuppressionCounter counter) {
    for (CauseEntry[] old = current(); hasRoom(old) && find(id) == null; old = current()) {
      CauseEntry[] longer = Arrays.copyOf(old, old.length + 1);
      longer[old.length] = new CauseEntry(id, counter);
      if (entries.compareAndSet(old, longer)) {
        room.decrementAndGet();
        return;
      }
    }
  }

  void harvest(Counter.Harvest to) {
    for (CauseEntry entry : current()) {
      entry.counter.harvest(
          false,
          (counter, events, bytes) -> {
            to.counted(counter, events, bytes);
            entry.tickEvents += events;
          });
    }
  }

  /**
   * Runs once a tick. When memory is short it evicts the idle causes, whose next events then pass.
   */
  void tidy(boolean isRoomShort, Counter.Harvest to) {
    CauseEntry[] old = current();
    if (isRoomShort || old.length > MOST - MOST / 4) {
      CauseEntry[] busy =
          Arrays.stream(old).filter(it -> it.tickEvents > 0).toArray(CauseEntry[]::new);
      if (entries.compareAndSet(old, busy)) {
        Arrays.stream(old).filter(it -> it.tickEvents == 0).forEach(it -> release(it, to));
      }
    }
    for (CauseEntry entry : current()) {
      entry.counter.setHot(entry.tickEvents >= HOT, to);
      entry.tickEvents = 0;
    }
  }

  /** Collects the last counts. Nothing is counted afterwards. */
  void close(Counter.Harvest to) {
    for (CauseEntry entry : Objects.requireNonNull(entries.getAndSet(CLOSED))) {
      release(entry, to);
    }
  }

  private CauseEntry[] current() {
    return Objects.requireNonNull(entries.get());
  }

  private void release(CauseEntry entry, Counter.Harvest to) {
    room.incrementAndGet();
    entry.counter.harvest(true, to);
  }

  private boolean hasRoom(CauseEntry[] known) {
    return known != CLOSED && known.length < MOST && room.get() > 0;
  }
}

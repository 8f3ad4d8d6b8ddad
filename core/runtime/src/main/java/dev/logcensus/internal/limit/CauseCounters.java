package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Counter;
import dev.logcensus.internal.capture.SuppressionCounter;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The causes that one limited statement has had, each with a counter of its suppressed events. Any
 * thread may find and add, and none waits; only the summarizer harvests and removes.
 */
final class CauseCounters {
  private static final int MOST = 256;

  /** So many events in a tick make a flood, in which threads should not share a cell. */
  static final int HOT = 1000;

  /** Stands for the entries after the last harvest, so that none can be added. */
  private static final Entry[] CLOSED = {};

  /** One cause. */
  static final class Entry {
    final long id;
    final SuppressionCounter counter;
    long tickEvents;

    Entry(long id, SuppressionCounter counter) {
      this.id = id;
      this.counter = counter;
    }
  }

  private final AtomicReference<Entry[]> entries = new AtomicReference<>(new Entry[0]);

  /** How many more counters all statements together may have. */
  private final AtomicInteger room;

  CauseCounters(AtomicInteger room) {
    this.room = room;
  }

  @Nullable SuppressionCounter find(long id) {
    for (Entry entry : current()) {
      if (entry.id == id) {
        return entry.counter;
      }
    }
    return null;
  }

  /** Does nothing if the cause has a counter, or there is no room for one. */
  void add(long id, SuppressionCounter counter) {
    for (Entry[] old = current(); hasRoom(old) && find(id) == null; old = current()) {
      Entry[] longer = Arrays.copyOf(old, old.length + 1);
      longer[old.length] = new Entry(id, counter);
      if (entries.compareAndSet(old, longer)) {
        room.decrementAndGet();
        return;
      }
    }
  }

  void harvest(Counter.Harvest to) {
    for (Entry entry : current()) {
      entry.counter.harvest(
          false,
          (counter, events, bytes) -> {
            to.counted(counter, events, bytes);
            entry.tickEvents += events;
          });
    }
  }

  /** Once a tick. Where room is short it forgets the idle causes, whose next events then pass. */
  void tidy(boolean isRoomShort, Counter.Harvest to) {
    Entry[] old = current();
    if (isRoomShort || old.length > MOST - MOST / 4) {
      Entry[] busy = Arrays.stream(old).filter(it -> it.tickEvents > 0).toArray(Entry[]::new);
      if (entries.compareAndSet(old, busy)) {
        Arrays.stream(old).filter(it -> it.tickEvents == 0).forEach(it -> release(it, to));
      }
    }
    for (Entry entry : current()) {
      entry.counter.setHot(entry.tickEvents >= HOT, to);
      entry.tickEvents = 0;
    }
  }

  /** The last harvest. Nothing is counted afterwards. */
  void close(Counter.Harvest to) {
    for (Entry entry : Objects.requireNonNull(entries.getAndSet(CLOSED))) {
      release(entry, to);
    }
  }

  private Entry[] current() {
    return Objects.requireNonNull(entries.get());
  }

  private void release(Entry entry, Counter.Harvest to) {
    room.incrementAndGet();
    entry.counter.harvest(true, to);
  }

  private boolean hasRoom(Entry[] known) {
    return known != CLOSED && known.length < MOST && room.get() > 0;
  }
}

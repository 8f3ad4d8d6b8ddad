package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.statement.Statement;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Holds the {@link Allowance} of every rate-limited statement, in bounded memory. Any thread may
 * ask for one, and none waits; only the summarizer removes.
 */
final class Allowances {
  /**
   * With their causes these take some 3 MB. Only statements that exceed their rate need to stay.
   */
  private static final int MOST = 2048;

  private static final int MOST_CAUSES = 4096;

  /** A skip list, since unlike a hash map it takes no lock to insert. */
  private final Map<Long, Allowance> byId = new ConcurrentSkipListMap<>();

  private final AtomicInteger size = new AtomicInteger();
  private final AtomicInteger roomForCauses = new AtomicInteger(MOST_CAUSES);
  private final Capture capture;
  private final Ticker ticker;

  Allowances(Capture capture, Ticker ticker) {
    this.capture = capture;
    this.ticker = ticker;
  }

  /** Null while there is no room, or the statement has an allowance on other terms. */
  @Nullable Allowance of(String logger, Statement statement, Limit limit) {
    Allowance known = find(statement.id());
    if (known == null && (size.get() < MOST || limit.isTemporary())) {
      Allowance made = new Allowance(logger, statement, limit, capture, ticker, roomForCauses);
      known = byId.putIfAbsent(statement.id(), made);
      if (known == null) {
        size.incrementAndGet();
        return made;
      }
    }
    return known != null && known.limit.equals(limit) ? known : null;
  }

  @Nullable Allowance find(long id) {
    return byId.get(id);
  }

  Collection<Allowance> all() {
    return byId.values();
  }

  void remove(Allowance allowance) {
    if (byId.remove(allowance.statement.id(), allowance)) {
      size.decrementAndGet();
    }
  }

  boolean isRoomForCausesShort() {
    return roomForCauses.get() < MOST_CAUSES / 4;
  }

  /** Returns the allowances to evict for new statements, which are those that suppress least. */
  List<Allowance> surplus() {
    if (size.get() <= MOST - MOST / 4) {
      return List.of();
    }
    return all().stream()
        .filter(allowance -> !allowance.limit.isTemporary())
        .sorted(
            Comparator.comparingLong(Allowance::lastTickEvents)
                .thenComparingLong(allowance -> allowance.notices.total()))
        .limit(size.get() - MOST / 2)
        .toList();
  }
}

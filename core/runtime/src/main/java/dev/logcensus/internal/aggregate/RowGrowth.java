package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.destination.DestinationTotals;
import dev.logcensus.internal.destination.Destinations;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.live.LiveStatement;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds each statement's events and bytes to its row at the end of a piece, when the writes of all
 * its destinations have come in. Not thread-safe.
 */
final class RowGrowth {
  private final Destinations destinations;
  private final Supplier<RecoverableSummary> currentPiece;
  private final Supplier<Rules> rules;
  private final Deque<LiveStatement> waiting = new ArrayDeque<>();

  /** The statements that found no room in the table take turns with these totals. */
  private final DestinationTotals shared = new DestinationTotals();

  private @Nullable LiveStatement userOfShared;

  /** Totals whose growth is in the piece, but that an Error has kept from being told so. */
  private @Nullable DestinationTotals untold;

  private DestinationTotals.@Nullable Growth untoldGrowth;

  /** What the bytes of this piece mean. Null until it has some. */
  private @Nullable BytesMeaning meaning;

  /** A piece without bytes must not make a window's meaning mixed. */
  private BytesMeaning lastMeaning = BytesMeaning.WRITTEN;

  /** {@code piece} and {@code rules} give the current ones. */
  RowGrowth(Destinations destinations, Supplier<RecoverableSummary> piece, Supplier<Rules> rules) {
    this.destinations = destinations;
    this.currentPiece = piece;
    this.rules = rules;
  }

  /** Notes what a counter has counted. If this throws, it has taken nothing. */
  void add(LiveStatement live, Channel channel, long count, long bytes) {
    tell();
    DestinationTotals totals = live.totals();
    if (totals == null) {
      handSharedTo(live);
      totals = shared;
    } else if (!totals.isInPeriod()) {
      waiting.add(live);
    }
    totals.add(channel, count, bytes);
  }

  /** Notes all of an event's {@link Writes} but the bytes of the first. */
  void addRest(LiveStatement live, long[] writes) {
    for (int i = 0; i < Writes.count(writes); i++) {
      Destination destination = destinations.of(writes, i);
      if (i > 0) {
        add(live, destination.writes, 1, Writes.bytes(writes, i));
      }
      if (Writes.traceBytes(writes, i) > 0) {
        add(live, destination.traces, 1, Writes.traceBytes(writes, i));
      }
    }
  }

  /** Adds all that is waiting to the piece. If this throws, it can be repeated. */
  void endPiece() {
    tell();
    handSharedTo(null);
    for (LiveStatement live = waiting.peek(); live != null; live = waiting.peek()) {
      grow(live, Objects.requireNonNull(live.totals()));
      waiting.remove();
    }
    lastMeaning = meaning == null ? lastMeaning : meaning;
    meaning = null;
    currentPiece.get().repaired().setBytesMeaning(lastMeaning);
  }

  private void handSharedTo(@Nullable LiveStatement next) {
    if (userOfShared != null && !userOfShared.equals(next)) {
      grow(userOfShared, shared);
    }
    userOfShared = next;
  }

  /** Events of the unknown statement count as shed: they are in the totals but in no row. */
  private void grow(LiveStatement live, DestinationTotals totals) {
    RecoverableSummary piece = currentPiece.get();
    DestinationTotals.Growth growth =
        totals.growth(destinations.chosen(), destinations.unstoppable());
    Map<String, Long> byDestination = new HashMap<>();
    totals.forEachInPeriod(
        (destination, bytes) -> {
          if (!destination.equals(destinations.nowhere)) {
            byDestination.put(destination.name, bytes);
            if (!destination.isMeasured()) {
              piece.repaired().outputs().markEstimated(destination.name);
            }
          }
        });
    long missed = growth.events() - growth.suppressed().events() - growth.writes();
    Output output = new Output(growth.traceBytes(), missed, Map.copyOf(byDestination));
    note(growth.leader());

    LiveLogger logger = live.logger;
    Statement statement = live.isUnknown() ? null : live.statement();
    if (growth.events() > 0 || growth.bytes() > 0) {
      LogType type = logger.type(rules.get());
      if (statement == null) {
        String name = logger.isOverflow() ? null : logger.name;
        piece.addShed(name, logger.level, type, growth.events(), growth.bytes());
      } else {
        piece.add(statement, type, growth.events(), growth.bytes());
      }
    }
    untold = totals;
    untoldGrowth = growth;
    tell();

    Summary summary = piece.repaired();
    if (!growth.suppressed().isEmpty()) {
      summary.suppressions().add(statement, growth.suppressed());
    }
    if (!output.equals(Output.NONE)) {
      summary.outputs().add(statement, output);
    }
  }

  private void tell() {
    if (untold != null && untoldGrowth != null) {
      untold.endPeriod(untoldGrowth);
      untold = null;
    }
  }

  private void note(@Nullable Destination leader) {
    if (leader != null) {
      BytesMeaning own = leader.isMeasured() ? BytesMeaning.WRITTEN : BytesMeaning.MESSAGE;
      meaning = meaning == null ? own : meaning.plus(own);
    }
  }
}

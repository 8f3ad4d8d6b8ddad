package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Spreads shed events over the rows that they may belong to. An event is shed when, under overload,
 * it is counted by logger and level without its text being read.
 *
 * <p>A row's error grows by all that its logger shed at its level. Its likely figure grows in
 * proportion to what was examined, since the examined events are a sample of the flood.
 */
public final class ShedShares {

  private record PeerGroup(String logger, Level level, boolean built) {}

  private final Totals shed;
  private final Map<PeerGroup, Figures> listed = new HashMap<>();
  private final Map<Level, Figures> unlisted = new EnumMap<>(Level.class);

  private ShedShares(List<Row> rows, Totals all, Totals shed) {
    this.shed = shed;
    for (Level level : Level.ALL) {
      unlisted.put(level, all.of(level).minus(shed.of(level)));
    }
    for (Row row : rows) {
      Statement statement = row.statement();
      for (String logger : List.of(statement.logger(), Totals.ANY_LOGGER)) {
        PeerGroup group = new PeerGroup(logger, statement.level(), !statement.isLiteral());
        listed.merge(group, row.counted(), Figures::plus);
      }
      unlisted.merge(statement.level(), row.counted(), Figures::minus);
    }
  }

  /**
   * Returns the rows with shed events spread over them. {@code all} and {@code shed} must cover the
   * same time as the rows.
   */
  public static List<Row> spread(List<Row> rows, Totals all, Totals shed) {
    return shed.isEmpty()
        ? rows
        : rows.stream().map(new ShedShares(rows, all, shed)::widen).toList();
  }

  /** Returns all that was shed and could be of this logger and level. */
  static Figures possible(Totals shed, String logger, Level level) {
    return shed.of(logger, level).plus(shed.of(Totals.ANY_LOGGER, level));
  }

  private Row widen(Row row) {
    Statement statement = row.statement();
    return new Row(
        statement,
        row.type(),
        row.counted(),
        row.error().plus(possible(shed, statement.logger(), statement.level())),
        row.counted().plus(share(row, statement.logger())).plus(share(row, Totals.ANY_LOGGER)));
  }

  private Figures share(Row row, String logger) {
    Level level = row.statement().level();
    Figures built = listed.get(new PeerGroup(logger, level, true));
    // A busy statement with a literal template has its own counter and is not shed, so the same
    // logger's messages that are built at run time are the likely source.
    if (built != null && row.statement().isLiteral()) {
      return Figures.ZERO;
    }
    Figures peers =
        (built != null
                ? built
                : listed.getOrDefault(new PeerGroup(logger, level, false), Figures.ZERO))
            .plus(unlisted.getOrDefault(level, Figures.ZERO));
    Figures toShare = shed.of(logger, level);
    return Figures.of(
        measure ->
            (long)
                ((double) row.counted().get(measure)
                    / Math.max(1, peers.get(measure))
                    * toShare.get(measure)));
  }
}

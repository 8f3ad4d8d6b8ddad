package dev.logcensus.cli.view;

import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.RollUp;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code top} shows in any format: a report's statements, or else their roll-up. */
public record RankingView(Report report, @Nullable RollUp rollUp, @Nullable Prices prices) {
  /**
   * A statement, a group, or one of the remainders that make the lines add up.
   *
   * @param rank from 1; 0 for a remainder
   * @param name a statement's id, a group's name, "(other)" or "(shed)"
   */
  record Line(int rank, String name, Figures counted, Figures error, @Nullable Row row) {
    boolean isRemainder() {
      return rank == 0;
    }
  }

  public static RankingView of(
      String window, Snapshot snapshot, Query query, RollUp.@Nullable Key key) {
    return new RankingView(
        Report.of(window, snapshot, query),
        key == null ? null : RollUp.of(key, snapshot.summary(), query),
        null);
  }

  /** The same with costs, unless {@code prices} is null. */
  public RankingView at(@Nullable Prices prices) {
    return new RankingView(report, rollUp, prices);
  }

  /** What a part of this ranking costs in a month; 0 without prices. */
  public double monthlyCost(Figures figures) {
    return prices == null ? 0 : prices.monthly(figures, report.seconds());
  }

  /** How many lines have a rank. */
  public int size() {
    return rollUp == null ? report.rows().size() : rollUp.groups().size();
  }

  List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    if (rollUp == null) {
      for (Row row : report.rows()) {
        lines.add(
            new Line(lines.size() + 1, row.statement().hexId(), row.counted(), row.error(), row));
      }
      lines.add(remainder("(other)", report.other()));
      lines.add(remainder("(shed)", report.summary().shed()));
    } else {
      for (RollUp.Group group : rollUp.groups()) {
        lines.add(new Line(lines.size() + 1, group.name(), group.counted(), group.error(), null));
      }
      lines.add(remainder("(other)", rollUp.other()));
    }
    return lines;
  }

  double eventsPerSecond(Line line) {
    return line.counted.events() / report.seconds();
  }

  /** The names under which the rules count distinct values, such as "users". */
  Set<String> distinctNames() {
    return rollUp == null ? report.summary().contexts().distinct().keySet() : Set.of();
  }

  Optional<DistinctCount> distinct(Row row, String name) {
    return Optional.ofNullable(report.summary().contexts().distinct(row.statement()).get(name));
  }

  Optional<Surge> surge(Row row) {
    return report.summary().surges().of(row.statement().id());
  }

  private static Line remainder(String name, Figures figures) {
    return new Line(0, name, figures, Figures.ZERO, null);
  }
}

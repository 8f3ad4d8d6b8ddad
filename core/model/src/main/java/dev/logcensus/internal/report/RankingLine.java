package dev.logcensus.internal.report;

import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of a ranking: a statement, a group of them, or a remainder that makes the lines add up.
 *
 * @param rank from 1; 0 for a remainder
 * @param name a statement's id, a group's name, "(other)" or "(shed)"
 * @param row null unless the line is a statement
 */
public record RankingLine(int rank, String name, Volume volume, Figures error, @Nullable Row row) {
  private static final String SHED = "(shed)";

  /**
   * Returns the lines without empty remainders, and with a plain name in place of the one in CSV.
   */
  public static List<RankingLine> forPeople(List<RankingLine> lines) {
    return lines.stream()
        .filter(line -> !line.isRemainder() || !line.counted().equals(Figures.ZERO))
        .map(
            line ->
                line.isRemainder() && line.name.equals(SHED)
                    ? new RankingLine(0, "(unidentified)", line.volume, line.error, null)
                    : line)
        .toList();
  }

  /** Returns the report's statements, then its two remainders. */
  public static List<RankingLine> of(Report report) {
    Summary summary = report.summary();
    List<RankingLine> lines = new ArrayList<>();
    for (Row row : report.rows()) {
      lines.add(
          new RankingLine(
              lines.size() + 1,
              row.statement().hexId(),
              Volume.of(row, summary),
              row.error(),
              row));
    }
    Volume shed = Volume.of(summary.shed());
    lines.add(other(Volume.total(summary).minus(shed), lines));
    lines.add(new RankingLine(0, SHED, shed, Figures.ZERO, null));
    return lines;
  }

  /** Returns what is left of {@code total} beside the {@code listed} lines. */
  public static RankingLine other(Volume total, List<RankingLine> listed) {
    Volume rest = listed.stream().map(RankingLine::volume).reduce(total, Volume::minus);
    return new RankingLine(0, "(other)", rest, Figures.ZERO, null);
  }

  public Figures counted() {
    return volume.counted();
  }

  public boolean isRemainder() {
    return rank == 0;
  }
}

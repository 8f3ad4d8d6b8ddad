package dev.logcensus.cli.view;

import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of a ranking, independent of its format: a report's statements or their groups, with
 * any costs.
 */
public final class RankingView {
  /**
   * What the command line adds to a query.
   *
   * @param byCost whether the prices, and not the query, decide the order
   */
  public record ViewOptions(@Nullable RollUp rollUp, @Nullable Prices prices, boolean byCost) {}

  private final Query query;
  private final ViewOptions options;
  private final @Nullable Forecast forecast;
  private final Volume total;
  private final Report report;
  private final List<RankingLine> lines;

  public RankingView(String window, Snapshot snapshot, Query query, ViewOptions options) {
    this.query = query;
    this.options = options;
    this.total = Volume.total(snapshot.summary());
    Query everyRow = new Query(query.by(), Integer.MAX_VALUE, 0, query.scope());
    Report ranked = Report.of(window, snapshot, options.byCost ? everyRow : query);
    this.forecast = Forecast.of(ranked).orElse(null);
    this.report = options.byCost ? byCost(ranked) : ranked;
    this.lines = options.rollUp == null ? RankingLine.of(report) : groups(options.rollUp);
  }

  public Report report() {
    return report;
  }

  public @Nullable Prices prices() {
    return options.prices;
  }

  public Volume total() {
    return total;
  }

  /** Whether there are rates and monthly figures. A log without times has none. */
  public boolean hasRates() {
    return forecast != null;
  }

  /**
   * Returns what a part of this ranking costs in a month or, without {@linkplain #hasRates rates},
   * what its events cost once. It is 0 without prices.
   */
  public double cost(Volume volume) {
    double once = options.prices == null ? 0 : options.prices.of(volume);
    return forecast == null ? once : forecast.monthly(once);
  }

  /** Returns how many lines have a rank. */
  public int size() {
    return (int) lines.stream().filter(line -> !line.isRemainder()).count();
  }

  /** Puts groups in this ranking's order, and numbers them. */
  public List<RankingLine> rank(List<RankingLine> groups) {
    List<RankingLine> ranked = new ArrayList<>();
    groups.stream()
        .sorted(
            Comparator.comparingDouble((RankingLine group) -> -amount(group.volume()))
                .thenComparing(RankingLine::name))
        .forEachOrdered(
            group ->
                ranked.add(
                    new RankingLine(
                        ranked.size() + 1, group.name(), group.volume(), group.error(), null)));
    return ranked;
  }

  /** Whether a row with this much may have the share that the query asks for. */
  public boolean supports(Volume upper) {
    return query.support() == 0 || share(upper) > query.support();
  }

  @Nullable RollUp rollUp() {
    return options.rollUp;
  }

  boolean isByCost() {
    return options.byCost;
  }

  /** Whether the user asked about volume or money, and so wants to know what could be saved. */
  public boolean isAboutSavings() {
    return options.prices != null || query.by() == Order.BYTES;
  }

  Scope scope() {
    return query.scope();
  }

  /** Returns a row's share of the cost, or of the bytes if nothing has a price. */
  double shareOfBill(Row row) {
    double all = cost(total);
    return all > 0
        ? cost(Volume.of(row, report.summary())) / all
        : (double) row.counted().bytes() / (double) Math.max(1, total.counted().bytes());
  }

  String orderLabel() {
    return options.byCost ? "cost" : query.by().label();
  }

  /** Returns what the shares are of. */
  String shareLabel() {
    return options.byCost ? "cost" : query.by().measure().label();
  }

  List<RankingLine> lines() {
    return lines;
  }

  /** Returns the share of the total, in the measure that the ranking is by. */
  double share(Volume volume) {
    return amount(total) == 0 ? 0 : amount(volume) / amount(total);
  }

  /** Returns a line's error, in the measure that the ranking is by. */
  Number error(RankingLine line) {
    if (options.byCost) {
      return RankingCsv.decimal(cost(Volume.of(line.error())));
    }
    return line.error().get(query.by().measure());
  }

  double eventsPerSecond(RankingLine line) {
    return line.counted().events() / report.seconds();
  }

  /** Returns the names under which the rules count distinct values, such as "users". */
  Set<String> distinctNames() {
    return options.rollUp == null ? report.summary().contexts().distinct().keySet() : Set.of();
  }

  Optional<DistinctCount> distinct(Row row, String name) {
    return Optional.ofNullable(report.summary().contexts().distinct(row.statement()).get(name));
  }

  Optional<Surge> surge(Row row) {
    return report.summary().surges().of(row.statement().id());
  }

  private double amount(Volume volume) {
    return options.byCost ? cost(volume) : (double) volume.counted().get(query.by().measure());
  }

  private Report byCost(Report all) {
    Summary summary = all.summary();
    List<Row> rows =
        all.rows().stream()
            .filter(row -> supports(Volume.of(row, summary).plus(Volume.of(row.error()))))
            .sorted(Comparator.comparingDouble(row -> -amount(likely(row, summary))))
            .limit(query.limit())
            .toList();
    return new Report(all.window(), all.by(), all.snapshot(), rows);
  }

  /** Returns a row's volume with its likely share of shed events, as the other orders use. */
  private static Volume likely(Row row, Summary summary) {
    return Volume.of(row, summary).plus(Volume.of(row.likely().minus(row.counted())));
  }

  private List<RankingLine> groups(RollUp rollUp) {
    List<RankingLine> supported =
        rollUp.groups(report.snapshot(), query.scope()).stream()
            .filter(group -> supports(group.volume().plus(Volume.of(group.error()))))
            .toList();
    List<RankingLine> groups =
        new ArrayList<>(rank(supported).stream().limit(query.limit()).toList());
    groups.add(RankingLine.other(total, groups));
    return groups;
  }
}

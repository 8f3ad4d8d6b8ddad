package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Remembers the call sites of recently logged statements, with their sampled shares. Stacks are
 * taken too rarely for every window to have one of every statement, so each interval's summary gets
 * its call sites from here.
 */
final class CallSites {
  private static final int MAX_STATEMENTS = 8192;
  private static final int MAX_SITES = 8;

  /** Keeps the shares of a row with few events from being rounded away. */
  private static final int SHARE_UNITS = 100;

  private static final class WeightedSite {
    final CodeLocation at;
    double weight;

    WeightedSite(CodeLocation at) {
      this.at = at;
    }
  }

  private final Map<Long, List<WeightedSite>> byStatement =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Long, List<WeightedSite>> leastRecentlyUsed) {
          return size() > MAX_STATEMENTS;
        }
      };

  /** A site with a weight of 0 is a guess, which stands until a stack has been seen. */
  void add(Statement statement, CodeLocation at, int weight) {
    List<WeightedSite> sites =
        byStatement.computeIfAbsent(keyOf(statement), absent -> new ArrayList<>(1));
    if (weight == 0 && !sites.isEmpty()) {
      return;
    }
    sites.removeIf(site -> site.weight == 0);
    WeightedSite site =
        sites.stream().filter(known -> known.at.equals(at)).findFirst().orElse(null);
    if (site == null) {
      if (sites.size() == MAX_SITES) {
        sites.remove(Collections.min(sites, Comparator.comparingDouble(known -> known.weight)));
      }
      site = new WeightedSite(at);
      sites.add(site);
    }
    site.weight += weight;
  }

  /** Divides the events of each row of an interval's summary among the row's call sites. */
  void addTo(Summary piece) {
    for (Row row : piece.rows()) {
      List<WeightedSite> sites = byStatement.getOrDefault(keyOf(row.statement()), List.of());
      double total = 0;
      for (WeightedSite site : sites) {
        total += site.weight;
      }
      for (WeightedSite site : sites) {
        double share = total == 0 ? 1 : site.weight / total;
        piece
            .sources()
            .add(
                row.statement(),
                site.at,
                Math.max(1, Math.round(SHARE_UNITS * share * row.counted().events())));
      }
    }
  }

  /**
   * Leaves out the exception, which a stack that was taken before the event existed does not show.
   */
  private static long keyOf(Statement statement) {
    return statement.exception() == null
        ? statement.id()
        : Statement.literal(statement.logger(), statement.level(), statement.template(), null).id();
  }
}

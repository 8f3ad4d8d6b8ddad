package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The methods that log the warnings or errors of one logger that have no words of their own. All
 * such messages share a row, so only their callers tell a new one from a known one.
 *
 * @param byMethod the busiest call site in each method, with its largest share of a row
 * @param events of all these rows, whatever their exceptions
 * @param isComplete false if a row has more call sites than are kept
 */
public record Callers(Map<String, Caller> byMethod, long events, boolean isComplete) {
  /** The stack is read for each of so many first events of such a row, and then for a sample. */
  public static final int SURELY_SAMPLED = 256;

  /** A sample is sure to find a caller with this share. */
  private static final double SURE_SHARE = 0.05;

  private static final double ROUNDING = 1e-6;

  /** A call site, and the row that most of its events seem to be in. */
  public record Caller(Statement statement, CodeLocation at, double share) {}

  public static boolean matterFor(Statement statement) {
    return statement.origin() == Statement.Origin.TEXT && statement.level().isSevere();
  }

  /** Returns the callers of each logger and level, by its statement without an exception. */
  public static Map<Statement, Callers> of(Summary summary) {
    Map<Statement, Callers> all = new LinkedHashMap<>();
    for (Row row : summary.rows()) {
      Statement statement = row.statement();
      if (matterFor(statement)) {
        Statement plain = Statement.text(statement.logger(), statement.level(), null);
        Callers before = all.getOrDefault(plain, new Callers(new TreeMap<>(), 0, true));
        List<Share<CodeLocation>> sites = summary.sources().of(statement);
        for (Share<CodeLocation> site : sites) {
          before.byMethod.merge(
              site.item().place(),
              new Caller(statement, site.item(), site.share()),
              (a, b) -> a.share >= b.share ? a : b);
        }
        all.put(
            plain,
            new Callers(
                before.byMethod,
                before.events + row.counted().events(),
                before.isComplete && areAll(sites)));
      }
    }
    return all;
  }

  /** Whether the sample of a run like this one is sure to find a caller that has this share. */
  public boolean wouldShow(Caller caller) {
    return events <= SURELY_SAMPLED || caller.share >= SURE_SHARE;
  }

  private static boolean areAll(List<Share<CodeLocation>> sites) {
    return sites.isEmpty()
        || (sites.size() < Sources.MOST_SITES
            && sites.stream().mapToDouble(Share::share).sum() > 1 - ROUNDING);
  }
}

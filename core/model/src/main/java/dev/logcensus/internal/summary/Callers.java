package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The methods that log the warnings or errors of one logger that have no words of their own. All
 * such messages share a row, so only their callers tell a new one from a known one.
 *
 * @param byMethod the busiest call site in each method, with its largest share of a row
 * @param events of all these rows, whatever their exceptions
 */
public record Callers(Map<String, Caller> byMethod, long events) {
  /** The stack is read for each of so many first events of such a row, and then for a sample. */
  public static final int SURELY_SAMPLED = 256;

  /** A sample is sure to find a caller with this share. */
  private static final double SURE_SHARE = 0.05;

  /** A running JVM keeps no more call sites than this for a row. */
  private static final int MOST_KEPT = 8;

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
        Callers before = all.getOrDefault(plain, new Callers(new TreeMap<>(), 0));
        for (Share<CodeLocation> site : summary.sources().of(statement)) {
          before.byMethod.merge(
              site.item().place(),
              new Caller(statement, site.item(), site.share()),
              (a, b) -> a.share >= b.share ? a : b);
        }
        all.put(plain, new Callers(before.byMethod, before.events + row.counted().events()));
      }
    }
    return all;
  }

  /** Whether a run like this one would have shown a caller that has this share, had it logged. */
  public boolean wouldShow(Caller caller) {
    return byMethod.size() < MOST_KEPT && (events <= SURELY_SAMPLED || caller.share >= SURE_SHARE);
  }
}

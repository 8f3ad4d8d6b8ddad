package dev.logcensus.internal.live;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Sources;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of code that log one statement, with their shares of a sample of its stacks. Only one
 * thread adds, and any may read.
 */
public final class CallSites {

  /** Keeps the shares of a row with few events from being rounded away. */
  private static final int SHARE_UNITS = 100;

  /** A site with a weight of 0 is a guess, which stands until a stack has been seen. */
  private record Site(CodeLocation at, long weight) {}

  private volatile List<Site> sites;

  CallSites(@Nullable CodeLocation guess) {
    sites = guess == null ? List.of() : List.of(new Site(guess, 0));
  }

  public void add(CodeLocation at, long weight) {
    if (weight == 0 && !sites.isEmpty()) {
      return;
    }
    List<Site> next = new ArrayList<>();
    long sum = weight;
    for (Site site : sites) {
      if (site.at.equals(at)) {
        sum += site.weight;
      } else if (site.weight > 0) {
        next.add(site);
      }
    }
    if (next.size() == Sources.MOST_SITES) {
      next.remove(Collections.min(next, Comparator.comparingLong(Site::weight)));
    }
    next.add(new Site(at, sum));
    sites = List.copyOf(next);
  }

  /** Divides some events of the statement among its sites. */
  public void share(Statement statement, long events, Sources into) {
    List<Site> all = sites;
    double total = 0;
    for (Site site : all) {
      total += (double) site.weight;
    }
    for (Site site : all) {
      double share = total == 0 ? 1 : (double) site.weight / total;
      into.add(statement, site.at, Math.max(1, Math.round(SHARE_UNITS * share * (double) events)));
    }
  }

  /** Whether an earlier stack has shown one of these frames to log the statement. */
  public boolean includeAny(List<StackFrame> frames) {
    for (Site site : sites) {
      for (StackFrame frame : frames) {
        // The class is compared first, since finding a frame's line takes far longer.
        if (site.weight > 0
            && site.at.className().equals(frame.getDeclaringClass().getName())
            && site.at.line() == Math.max(0, frame.getLineNumber())) {
          return true;
        }
      }
    }
    return false;
  }

  int footprint() {
    return 64 + 96 * sites.size();
  }
}

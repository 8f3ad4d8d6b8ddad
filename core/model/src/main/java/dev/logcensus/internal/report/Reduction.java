package dev.logcensus.internal.report;

import com.google.gson.JsonObject;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.TraceNote;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.Collection;
import java.util.List;

/**
 * Predicts what limits would have saved of the events in a snapshot.
 *
 * <p>A limit keeps some traces, and writes a notice, in each minute in which it acts. A summary
 * does not say how many minutes those were, so the saving has two bounds.
 *
 * @param leastBytes if the events were spread evenly over the time counted
 * @param mostBytes if they came in one burst
 */
public record Reduction(long leastBytes, long mostBytes, long events) {
  /** What the words of a limit's notice add to a line. */
  private static final int NOTICE_BYTES = 120;

  /** The rules may have samples, and rates of traces of one a minute. */
  public static Reduction of(List<LimitRule> rules, Collection<Row> rows, Snapshot snapshot) {
    long runs = snapshot.parts().stream().map(Part::source).distinct().count();
    long millis = snapshot.parts().stream().mapToLong(it -> it.toMillis() - it.fromMillis()).sum();
    double minutes = snapshot.hasRates() ? runs + Math.floor(millis / 60_000.0) : Double.MAX_VALUE;
    double least = 0;
    double most = 0;
    double events = 0;
    for (Row row : rows) {
      RowUnderLimits limited = new RowUnderLimits(row, rules, snapshot.summary());
      least += limited.savedIn(minutes);
      // The traces that a limit has kept so far were needed in as many minutes.
      most += limited.savedIn(limited.volume.suppressed().traces() > 0 ? minutes : runs);
      events += limited.dropped;
    }
    return new Reduction(Math.round(least), Math.round(most), Math.round(events));
  }

  /** Whether one figure can stand for both bounds. */
  public boolean isSharp() {
    return leastBytes >= 0.9 * mostBytes;
  }

  /** Completes "It saves ...", given all bytes of the log. */
  public String shareOf(long totalBytes) {
    double total = (double) Math.max(1, totalBytes);
    String least = ReportText.percent(leastBytes / total);
    return isSharp() ? least : least + " to " + ReportText.percent(mostBytes / total);
  }

  public JsonObject json() {
    JsonObject json = new JsonObject();
    json.addProperty("savesBytes", leastBytes);
    json.addProperty("savesBytesAtMost", mostBytes);
    json.addProperty("savesEvents", events);
    return json;
  }

  private static final class RowUnderLimits {
    final Volume volume;
    final double dropped;

    private final List<CauseCount> causes;
    private final double written;
    private final double bytesOfLine;
    private final double wholeTraces;
    private final double savedByOneNote;

    RowUnderLimits(Row row, List<LimitRule> rules, Summary summary) {
      Statement statement = row.statement();
      volume = Volume.of(row, summary);
      written = (double) Math.max(1, volume.writtenEvents());
      causes = summary.causes().of(statement);
      double kept = written;
      boolean omits = false;
      for (LimitRule rule : rules) {
        if (rule.matches(statement.logger(), statement)) {
          omits |= rule.remedy() instanceof TraceRate;
          if (rule.remedy() instanceof Sample sample) {
            // A sample is a share of all that is logged, of which some may be held back already.
            double logged = written + (double) volume.suppressed().events();
            kept = Math.min(kept, Math.ceil(logged * sample.percent() / 100));
          }
        }
      }
      dropped = written - kept;
      bytesOfLine = (double) (volume.counted().bytes() - volume.traceBytes()) / written;
      wholeTraces = Math.max(1, written - (double) volume.suppressed().traces());
      savedByOneNote =
          omits && !causes.isEmpty()
              ? (double) volume.traceBytes() / wholeTraces
                  - TraceNote.of(String.valueOf(statement.exception()), causes.get(0).cause())
                      .length()
              : 0;
    }

    /** Returns the bytes saved, if the events fall into so many minutes. */
    double savedIn(double minutes) {
      double keptShare = 1 - dropped / written;
      double toWritten = keptShare * written / (double) Math.max(1, volume.counted().events());
      double tracesDue = 0;
      for (CauseCount cause : causes) {
        tracesDue += Math.min(minutes, (double) cause.events() * toWritten);
      }
      double omitted = savedByOneNote > 0 ? Math.max(0, wholeTraces * keptShare - tracesDue) : 0;
      double notices = Math.min(dropped + omitted, minutes + 1);
      return Math.max(
          0,
          (double) volume.counted().bytes() * (1 - keptShare)
              + omitted * savedByOneNote
              - notices * (Math.min(bytesOfLine, 4 * NOTICE_BYTES) + NOTICE_BYTES));
    }
  }
}

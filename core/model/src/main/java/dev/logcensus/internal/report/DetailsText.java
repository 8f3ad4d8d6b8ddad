package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.ReportText.number;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Share;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Writes a statement's call sites, exception causes, message variants and rate limit as text. The
 * caller must still make it {@link Printable}.
 */
public final class DetailsText {
  private static final int SOURCES = 5;
  private static final int CAUSES = 20;
  private static final int VARIANTS = 10;

  private DetailsText() {}

  /** Returns the main call site, to go after the template; empty if none is known. */
  public static String source(Statement statement, Summary summary) {
    return summary.sources().main(statement).map(at -> "  at " + at).orElse("");
  }

  /**
   * Returns the most frequent variants, each with its share. One that only repeats the row is left
   * out.
   */
  public static List<String> variants(Statement statement, Summary summary, int limit) {
    List<Share<String>> variants = summary.variants().of(statement);
    return variants.size() == 1 && variants.get(0).item().equals(statement.template())
        ? List.of()
        : variants.stream().limit(limit).map(DetailsText::share).toList();
  }

  /** Empty if no limit has held anything back. */
  public static Optional<String> suppressed(Suppressed suppressed) {
    List<String> parts = new ArrayList<>();
    if (suppressed.events() > 0) {
      parts.add(number(suppressed.events()) + " suppressed");
    }
    if (suppressed.traces() > 0) {
      parts.add(ReportText.plural(suppressed.traces(), "trace") + " omitted");
    }
    // A log file shows which traces were left out, but not how long they were.
    if (suppressed.events() > 0 || suppressed.bytesSaved() > 0) {
      parts.add("about " + ReportText.estimate(suppressed.bytesSaved()) + " bytes saved");
    }
    return suppressed.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", parts));
  }

  /** Empty unless some events were shed. */
  public static Optional<String> unidentified(Summary summary) {
    long shed = summary.shed().events();
    return shed == 0
        ? Optional.empty()
        : Optional.of(
            ReportText.plural(shed, "event")
                + " came too fast to identify, and could be of any statement.");
  }

  /**
   * Returns a sentence for each reason why the summary may not name all statements that occurred.
   */
  public static List<String> unlisted(Summary summary) {
    List<String> reasons = new ArrayList<>(unidentified(summary).stream().toList());
    long named = summary.statements().stream().map(Statement::id).distinct().count();
    long inRows = summary.rows().stream().mapToLong(row -> row.counted().events()).sum();
    boolean lostRows = inRows + summary.shed().events() < summary.totals().sum().events();
    if (lostRows && summary.distinctStatements() > named) {
      reasons.add(
          "%s of about %s statements are named. To name all, lower epsilon in the rules."
              .formatted(number(named), number(summary.distinctStatements())));
    }
    return reasons;
  }

  /** Empty unless a limit holds now, or has suppressed events. */
  static Optional<String> limit(Statement statement, Summary summary) {
    Optional<String> suppressed = suppressed(summary.suppressions().of(statement));
    return summary.suppressions().isLimited(statement)
        ? Optional.of("limited now" + suppressed.map(text -> ": " + text).orElse(""))
        : suppressed;
  }

  /** Returns the lines of a statement's page that list its sources, causes and variants. */
  static List<String> page(Statement statement, Summary summary) {
    List<String> lines = new ArrayList<>();
    List<String> sources =
        summary.sources().of(statement).stream().map(DetailsText::share).toList();
    lines.addAll(EstimateText.labelled("Source", first(SOURCES, sources)));
    List<String> causes = summary.causes().of(statement).stream().map(DetailsText::count).toList();
    lines.addAll(EstimateText.labelled("Causes", first(CAUSES, causes)));
    lines.addAll(
        EstimateText.labelled(
            "Variants", first(VARIANTS, variants(statement, summary, Integer.MAX_VALUE))));
    return lines;
  }

  private static List<String> first(int limit, List<String> all) {
    List<String> lines = new ArrayList<>(all.subList(0, Math.min(limit, all.size())));
    if (all.size() > limit) {
      lines.add("and %s more, which the JSON lists".formatted(number(all.size() - limit)));
    }
    return lines;
  }

  private static String share(Share<?> share) {
    return "%6s  %s".formatted(ReportText.percent(share.share()), share.item());
  }

  private static String count(CauseCount count) {
    return "%6s  %s".formatted(number(count.events()), count.cause());
  }
}

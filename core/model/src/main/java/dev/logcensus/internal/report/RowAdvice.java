package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.EstimateText.labelled;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Remedy;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Says what one row's bytes are made of, and which limits would cut them without dropping a warning
 * or an error.
 *
 * @param cuts the gentlest first
 * @param whyNone what to say if there is none
 */
public record RowAdvice(Row row, Volume volume, List<Cut> cuts, String whyNone) {
  private static final Remedy TRACES = new TraceRate(Rate.parse("1/m"));
  private static final Remedy SAMPLE = new Sample(5, null);

  /** A limit that saves less of its row is not worth setting. */
  private static final double LEAST_SHARE = 0.2;

  private static final Pattern AUDIT = Pattern.compile("(?i)audit");

  /** A limit, and what it would have saved of this row. */
  public record Cut(LimitRule rule, Reduction reduction) {
    /** Says what the limit does and saves, given all bytes of the log. */
    public String describe(long totalBytes) {
      return "%s saves %s of the log"
          .formatted(
              rule.remedy().equals(TRACES)
                  ? "one whole trace a minute for each cause"
                  : "a sample of 5%",
              reduction.shareOf(totalBytes));
    }
  }

  public static RowAdvice of(Row row, Snapshot snapshot) {
    Statement statement = row.statement();
    Volume volume = Volume.of(row, snapshot.summary());
    Optional<LimitRule> sample =
        LimitAdvice.ruleFor(statement, SAMPLE).filter(rule -> !isFileName(statement, snapshot));
    boolean isLimited = snapshot.summary().suppressions().isLimited(statement);
    List<LimitRule> rules = new ArrayList<>();
    if (!isLimited || volume.suppressed().traces() == 0) {
      LimitAdvice.ruleFor(statement, TRACES).ifPresent(rules::add);
    }
    String whyNone;
    if (isLimited && volume.suppressed().events() > 0) {
      whyNone = "a limit holds it back already";
    } else if (statement.level().isSevere()) {
      whyNone =
          (volume.suppressed().traces() > 0 ? "its traces are limited already, and " : "")
              + "only a change of the code cuts it without losing a warning or an error";
    } else if (isAudit(statement)) {
      whyNone = "it looks like an audit log, which a sample would leave incomplete";
    } else if (sample.isEmpty()) {
      whyNone = "the log does not name its logger, as a rule would have to";
    } else if (takesAudit(sample.get(), snapshot)) {
      whyNone = "a sample of its logger would take an audit log too. --classpath gives its own id";
    } else {
      rules.add(sample.get());
      whyNone =
          volume.suppressed().events() > 0
              ? "a limit holds it back already"
              : "it has too few events for a sample to save much";
    }
    List<Cut> cuts =
        rules.stream()
            .map(rule -> new Cut(rule, Reduction.of(List.of(rule), List.of(row), snapshot)))
            .filter(cut -> cut.reduction.mostBytes() > LEAST_SHARE * row.counted().bytes())
            .toList();
    return new RowAdvice(row, volume, cuts, whyNone);
  }

  public Optional<Cut> gentlest() {
    return cuts.stream().findFirst();
  }

  public String madeOf() {
    double bytes = (double) volume.counted().bytes();
    long events = volume.writtenEvents();
    return "%s of %s%s"
        .formatted(
            ReportText.plural(events, row.statement().level() + " event"),
            ReportText.size(bytes / (double) Math.max(1, events)),
            volume.traceBytes() == 0
                ? ""
                : ", " + ReportText.percent((double) volume.traceBytes() / bytes) + " stack trace");
  }

  /** Says what the gentlest limit saves, or else why there is none. */
  public String remedy(long totalBytes) {
    return gentlest().map(cut -> cut.describe(totalBytes)).orElse(whyNone);
  }

  /** Returns its part of a statement's page. {@code jvm} is the target for the commands. */
  List<String> lines(long totalBytes, String jvm) {
    List<String> lines = new ArrayList<>(List.of(labelled("Made of", madeOf())));
    for (Cut cut : cuts) {
      lines.add(
          labelled(
              cut.equals(cuts.get(0)) ? "To cut it" : "To cut more", cut.describe(totalBytes)));
      lines.add(labelled("  Now", LimitAdvice.command(List.of(cut.rule), jvm)));
      lines.add(labelled("  For good", "limits: [" + LimitAdvice.entry(cut.rule) + "]"));
    }
    if (cuts.isEmpty()) {
      lines.add(labelled("To cut it", whyNone));
    }
    return lines;
  }

  public JsonObject json(long totalBytes, String jvm) {
    JsonArray remedies = new JsonArray();
    for (Cut cut : cuts) {
      JsonObject json = cut.reduction.json();
      json.addProperty("command", LimitAdvice.command(List.of(cut.rule), jvm));
      json.addProperty("rule", LimitAdvice.entry(cut.rule));
      remedies.add(json);
    }
    JsonObject json = new JsonObject();
    json.addProperty("madeOf", madeOf());
    json.addProperty("remedy", remedy(totalBytes));
    json.add("remedies", remedies);
    return json;
  }

  private static boolean isAudit(Statement statement) {
    return AUDIT.matcher(statement.logger() + " " + statement.template()).find();
  }

  private static boolean takesAudit(LimitRule rule, Snapshot snapshot) {
    return rule.id().isEmpty()
        && snapshot.summary().rows().stream()
            .map(Row::statement)
            .anyMatch(other -> rule.matches(other.logger(), other) && isAudit(other));
  }

  /** Where a log's lines have no logger, the name of its file stands in. */
  private static boolean isFileName(Statement statement, Snapshot snapshot) {
    return statement.isMined()
        && snapshot.parts().stream()
            .anyMatch(it -> it.source().service().equals(statement.logger()));
  }
}

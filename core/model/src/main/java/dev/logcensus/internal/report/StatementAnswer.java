package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.EstimateText.between;
import static dev.logcensus.internal.report.EstimateText.labelled;
import static dev.logcensus.internal.report.ReportText.number;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers with everything that a window knows of one statement, for the {@code show} command and
 * MBean operation.
 */
public final class StatementAnswer implements Answer {
  private static final int SETS = 2;

  private final String window;
  private final String jvm;
  private final Summary summary;
  private final CountAnswer count;
  private final Statement statement;
  private final CoOccurrence together;
  private final boolean hasTimes;
  private final @Nullable RowAdvice advice;

  private StatementAnswer(
      String window, Snapshot snapshot, CountAnswer count, Statement statement, String jvm) {
    this.hasTimes = snapshot.hasRates();
    this.jvm = jvm;
    this.window = window;
    this.summary = snapshot.summary();
    this.count = count;
    this.statement = statement;
    this.advice =
        count
            .row()
            .filter(row -> row.counted().bytes() > 0)
            .map(row -> RowAdvice.of(row, snapshot))
            .orElse(null);
    this.together = CoOccurrence.with(statement, summary, SETS);
  }

  /**
   * Returns the page of the statement with this id, or just its {@link CountAnswer} if no more is
   * remembered.
   *
   * @throws IllegalArgumentException if a part of an id names no statement, or several
   */
  public static Answer of(String window, Snapshot snapshot, @Nullable String typedId) {
    return of(window, snapshot, typedId, LimitAdvice.ANY_JVM);
  }

  /** The same, where the address of the JVM is known for the advice. */
  public static Answer of(String window, Snapshot snapshot, @Nullable String typedId, String jvm) {
    CountAnswer count = new CountAnswer(window, snapshot.summary(), typedId);
    return count
        .statement()
        .<Answer>map(statement -> new StatementAnswer(window, snapshot, count, statement, jvm))
        .orElse(count);
  }

  @Override
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(labelled("Statement", statement.hexId()));
    lines.add(labelled("Template", statement.template() + originNote()));
    lines.add(labelled("Logger", statement.logger()));
    lines.add(labelled("Level", statement.level() + ", type " + count.type().orElseThrow()));
    if (statement.exception() != null) {
      lines.add(labelled("Exception", statement.exception()));
    }
    lines.addAll(DetailsText.page(statement, summary));
    lines.add("");
    lines.add(labelled("Window", window));
    lines.add(labelled("Events", between(count.least(), count.most()) + share(Measure.EVENTS)));
    count.row().ifPresent(row -> lines.addAll(labelled("Bytes", bytes(row))));
    count
        .row()
        .flatMap(
            row -> OutputText.traces(Volume.of(row, summary).traceBytes(), row.counted().bytes()))
        .ifPresent(text -> lines.add(labelled("Traces", text)));
    OutputText.destinations(summary.outputs().of(statement), summary)
        .ifPresent(text -> lines.add(labelled("Goes to", text)));
    count.row().ifPresent(row -> lines.add(labelled("Weight", figure(row, Measure.WEIGHT))));
    DetailsText.limit(statement, summary).ifPresent(limit -> lines.add(labelled("Limit", limit)));
    summary
        .outputs()
        .unstoppable()
        .ifPresent(name -> lines.add(labelled("Caution", OutputText.unstoppable(name))));
    if (hasTimes) {
      lines.add(labelled("First seen", firstSeen()));
    }
    summary
        .surges()
        .of(statement.id())
        .ifPresent(it -> lines.add(labelled("Rate", EstimateText.surge(it))));
    if (!summary.contexts().distinct().isEmpty()) {
      lines.add(labelled("Distinct", distinct()));
    }
    summary
        .contexts()
        .breakdowns(statement)
        .forEach((key, values) -> lines.add(labelled("By " + key, EstimateText.breakdown(values))));
    if (together.hasSample()) {
      lines.add("");
      lines.addAll(labelled("Fires with", together.lines()));
    }
    lines.add("");
    if (advice != null) {
      lines.addAll(advice.lines(summary.totals().sum().bytes(), jvm));
    }
    BillAdvice.sharedCause(statement, summary)
        .ifPresent(text -> lines.add(labelled("Repeated", text)));
    // Nothing that would drop a warning or an error is offered.
    if (!statement.level().isSevere()) {
      lines.addAll(
          LimitAdvice.floodCommand(statement, jvm)
              .map(this::floodLines)
              .or(() -> SilencingAdvice.of(statement).map(this::silenceLines))
              .orElse(List.of(labelled("To silence", "no configuration can name this logger"))));
    }
    return lines;
  }

  @Override
  public JsonObject json() {
    JsonObject json = count.json();
    count
        .row()
        .ifPresent(
            row -> {
              for (Measure measure : List.of(Measure.BYTES, Measure.WEIGHT)) {
                json.addProperty(measure.label(), row.counted().get(measure));
                json.addProperty(measure.label() + "AtMost", row.upper().get(measure));
              }
              Output output = summary.outputs().of(statement);
              DetailsJson.addOutput(json, output, row.counted().bytes(), summary);
            });
    json.addProperty("bytesMeaning", summary.bytesMeaning().label());
    DetailsJson.add(json, statement, summary);
    EstimatesJson.add(json, statement, summary, hasTimes);
    json.add("together", together.json());
    json.add("advice", advice == null ? null : advice.json(summary.totals().sum().bytes(), jvm));
    json.addProperty("limitCommand", LimitAdvice.floodCommand(statement, jvm).orElse(null));
    json.add("silence", SilencingAdvice.of(statement).map(this::silenceJson).orElse(null));
    return json;
  }

  private String originNote() {
    if (statement.origin() == Statement.Origin.TEXT) {
      return "  (all messages here that have no constant words in the code)";
    }
    return statement.isMined() ? "  (inferred from the messages)" : "";
  }

  /** An estimate has no bounds to give. */
  private List<String> bytes(Row row) {
    return summary
        .bytesMeaning()
        .caution()
        .map(
            caution ->
                List.of("about " + number(row.counted().bytes()) + share(Measure.BYTES), caution))
        .orElse(List.of(figure(row, Measure.BYTES)));
  }

  private String figure(Row row, Measure measure) {
    return between(row.counted().get(measure), row.upper().get(measure)) + share(measure);
  }

  private String share(Measure measure) {
    double total = (double) Math.max(1, summary.totals().sum().get(measure));
    return count
        .row()
        .map(row -> " (" + EstimateText.percent((double) row.counted().get(measure) / total) + ")")
        .orElse("");
  }

  private String firstSeen() {
    return summary
        .firsts()
        .of(statement.id())
        .map(
            it ->
                EstimateText.time(it.millis())
                    + (it.isNew() ? "" : "; the baseline knew it before"))
        .orElse(summary.firsts().dropped(statement.level()) > 0 ? "unknown" : "before this window");
  }

  private String distinct() {
    Map<String, DistinctCount> own = summary.contexts().distinct(statement);
    return summary.contexts().distinct().keySet().stream()
        .map(name -> name + " " + EstimateText.distinct(own.get(name)))
        .collect(joining(", "));
  }

  private List<String> floodLines(String command) {
    List<String> lines = new ArrayList<>(List.of(labelled("In a flood", command)));
    LimitAdvice.caution(statement)
        .ifPresent(text -> lines.addAll(labelled("", text.lines().toList())));
    return lines;
  }

  private List<String> silenceLines(SilencingAdvice silencing) {
    List<String> lines = new ArrayList<>();
    long others = othersSilenced(silencing);
    lines.add(
        labelled(
            "To silence",
            "set %s to %s. Other listed statements that this hides: %s"
                .formatted(
                    silencing.logger().equals(statement.logger())
                        ? "its logger"
                        : "a parent logger",
                    silencing.level(),
                    others == 0 ? "none" : number(others))));
    lines.add(labelled("  Logback", silencing.logback()));
    lines.add(labelled("  Log4j 2", silencing.log4j2()));
    lines.add(labelled("  Spring", silencing.spring()));
    return lines;
  }

  private JsonObject silenceJson(SilencingAdvice silencing) {
    JsonObject json = new JsonObject();
    json.addProperty("logger", silencing.logger());
    json.addProperty("level", silencing.level());
    json.addProperty("otherStatements", othersSilenced(silencing));
    json.addProperty("logback", silencing.logback());
    json.addProperty("log4j2", silencing.log4j2());
    json.addProperty("spring", silencing.spring());
    return json;
  }

  private long othersSilenced(SilencingAdvice silencing) {
    return summary.rows().stream()
        .map(Row::statement)
        .filter(other -> other.id() != statement.id() && silencing.silences(other))
        .count();
  }
}

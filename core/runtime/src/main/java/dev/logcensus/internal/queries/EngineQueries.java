package dev.logcensus.internal.queries;

import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Answers the queries from an engine in this class loader. */
public final class EngineQueries implements CensusQueries {
  private final Engine engine;
  private final BooleanSupplier isRunning;
  private final StatementFeed feed;

  public EngineQueries(Engine engine, BooleanSupplier isRunning) {
    this.engine = engine;
    this.isRunning = isRunning;
    this.feed = new StatementFeed(engine::rules, engine.faults());
    engine.addListener(feed);
  }

  @Override
  public boolean isCounting() {
    return isRunning.getAsBoolean() && engine.isEnabled();
  }

  @Override
  public List<String> ranking(String window, String by, int limit) {
    Window parsed = Window.parse(window);
    Query query = Query.top(Order.parse(by), limit);
    Report report = Report.of(parsed.label(), engine.read(parsed), query);
    return List.of(ReportJson.text(ReportJson.of(report)), ReportText.table(report));
  }

  @Override
  public String exportedRanking(String window, String by, int limit) {
    Window parsed = Window.parse(window);
    Query query = Query.top(Order.parse(by), limit);
    return ReportJson.text(ReportJson.of(Report.of(parsed.label(), exported(parsed), query)));
  }

  @Override
  public String exportedStatement(String window, String id) {
    Window parsed = Window.parse(window);
    return ReportJson.text(StatementAnswer.of(parsed.label(), exported(parsed), id).json());
  }

  @Override
  public byte[] exportedSnapshot(String window) {
    return SnapshotCodec.encode(exported(Window.parse(window)));
  }

  @Override
  public String explain(String logger, String level) {
    return engine.rules().explain(logger, Scope.parseLevel(level));
  }

  /** Other readers share a reading, so text is removed from a copy. */
  private Snapshot exported(Window window) {
    Snapshot reading = engine.read(window);
    if (engine.rules().builtText() == BuiltTextPolicy.EXPORT) {
      return reading;
    }
    Summary summary = reading.summary().copy();
    summary.withholdBuiltText();
    return new Snapshot(reading.parts(), summary);
  }

  @Override
  public Supplier<Map<Map<String, String>, Double>> newSampler() {
    SeriesSampler sampler = new SeriesSampler(new Metrics(engine, engine.ticker()));
    return () -> isRunning.getAsBoolean() ? sampler.samples() : Map.of();
  }

  @Override
  public void addListener(BiConsumer<String, String> listener) {
    feed.add(listener);
  }

  @Override
  public void removeListener(BiConsumer<String, String> listener) {
    feed.remove(listener);
  }
}

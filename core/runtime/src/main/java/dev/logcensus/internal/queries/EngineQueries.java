package dev.logcensus.internal.queries;

import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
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

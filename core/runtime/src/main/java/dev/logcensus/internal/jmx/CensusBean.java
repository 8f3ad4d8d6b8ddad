package dev.logcensus.internal.jmx;

import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.CoOccurrence;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.report.NewStatements;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.util.function.BiFunction;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** The MBean {@code logcensus:type=Census}: totals, reports on demand, and the controls. */
public final class CensusBean {
  static final String DESCRIPTION = "Totals since the start, reports on demand, and the controls";

  private final Backend backend;

  CensusBean(Backend backend) {
    this.backend = backend;
  }

  @Managed(description = "Events since the start, exactly, without those that the rules ignore")
  public long getEvents() {
    return all().totals().sum().events();
  }

  @Managed(description = "The bytes that they added to the log")
  public long getBytes() {
    return all().totals().sum().bytes();
  }

  @Managed(description = "The sum of their types' weights")
  public long getWeight() {
    return all().totals().sum().weight();
  }

  @Managed(description = "Events that a rule with 'ignore: true' matched")
  public long getIgnored() {
    return all().ignored();
  }

  @Managed(description = "Events that came too fast to identify; they are in the totals only")
  public long getShed() {
    return all().shed().events();
  }

  @Managed(description = "Different statements seen; past some 2,000 an estimate within about 2%")
  public long getDistinctStatements() {
    return all().distinctStatements();
  }

  @Managed(description = "Exact events, bytes and weight for each level and type")
  public TabularData getTotals() {
    return MBeanTables.totals(all().totals(), backend.rules());
  }

  @Managed(description = "Failures inside logcensus that were kept from the application")
  public long getInternalErrors() {
    return backend.faults().count();
  }

  @Managed(description = "The class and place of the latest internal error")
  public String getLastInternalError() {
    return backend.faults().last();
  }

  @Managed(description = "Notifications held back by the rate limit or by a slow listener")
  public long getSuppressedNotifications() {
    return backend.notifier().suppressed();
  }

  @Managed(description = "Where the rules come from")
  public String getRulesSource() {
    return backend.rulesSource();
  }

  @Managed(description = "File, line and cause if the rules file was rejected; empty when fine")
  public String getRulesError() {
    return backend.rulesError();
  }

  @Managed(description = "Path and cause if snapshots cannot be written; empty when fine")
  public String getSnapshotError() {
    return backend.snapshotError();
  }

  @Managed(description = "Path and cause if the baseline cannot be read; empty when fine")
  public String getBaselineError() {
    return backend.baselineError();
  }

  @Managed(description = "Why the appender that bytesFrom names gives no bytes; empty when fine")
  public String getBytesError() {
    return backend.bytesError();
  }

  @Managed(description = "Set to false to stop counting; what was counted stays")
  public boolean isEnabled() {
    return backend.isEnabled();
  }

  @Managed
  public void setEnabled(boolean enabled) {
    backend.setEnabled(enabled);
  }

  @Managed(description = "The top statements, as a table")
  public String report(String window, String by, int limit) {
    return ReportText.table(query(window, Query.top(Order.parse(by), limit)));
  }

  @Managed(description = "The top statements, as JSON")
  public String reportJson(String window, String by, int limit) {
    return ReportJson.text(ReportJson.of(query(window, Query.top(Order.parse(by), limit))));
  }

  @Managed(description = "Every statement with more than this share of the weight, as a table")
  public String frequent(String window, double support) {
    double epsilon = backend.rules().epsilon();
    if (!(support > epsilon && support < 1)) {
      throw new IllegalArgumentException(
          "support must be above epsilon (%s) and below 1, not %s".formatted(epsilon, support));
    }
    return ReportText.table(
        query(window, new Query(Order.WEIGHT, Integer.MAX_VALUE, support, Scope.ALL)));
  }

  @Managed(description = "One statement's source, causes, users and rate, and how to silence it")
  public String show(String window, String id) {
    return ask(window, (label, snapshot) -> StatementAnswer.of(label, snapshot, id)).text();
  }

  @Managed(description = "One statement's page, as JSON")
  public String showJson(String window, String id) {
    return json(ask(window, (label, snapshot) -> StatementAnswer.of(label, snapshot, id)));
  }

  @Managed(description = "How often a statement fired, also one that has left the ranking")
  public String count(String window, String id) {
    return ask(window, (label, snapshot) -> new CountAnswer(label, snapshot.summary(), id)).text();
  }

  @Managed(description = "How often a statement fired, as JSON")
  public String countJson(String window, String id) {
    return json(ask(window, (label, snapshot) -> new CountAnswer(label, snapshot.summary(), id)));
  }

  @Managed(description = "Statements first seen in the window, unless the baseline knows them")
  public String newStatements(String window, int limit) {
    return ask(window, (label, snapshot) -> new NewStatements(label, snapshot, limit)).text();
  }

  @Managed(description = "Statements first seen in the window, as JSON")
  public String newStatementsJson(String window, int limit) {
    return json(ask(window, (label, snapshot) -> new NewStatements(label, snapshot, limit)));
  }

  @Managed(description = "The window's error share, busiest statements, distinct values and surges")
  public String overview(String window) {
    return ask(window, Overview::new).text();
  }

  @Managed(description = "Sets of statements that recent requests logged together")
  public String together(int limit) {
    return CoOccurrence.of(backend.read(Window.ALL).summary(), limit).text();
  }

  @Managed(description = "Sets of statements that recent requests logged together, as JSON")
  public String togetherJson(int limit) {
    return json(CoOccurrence.of(backend.read(Window.ALL).summary(), limit));
  }

  @Managed(description = "The window in the snapshot format, fit to be stored")
  public byte[] snapshot(String window) {
    return SnapshotCodec.encode(backend.read(Window.parse(window)));
  }

  @Managed(description = "The same with the live variants, which may hold any word of the log")
  public byte[] liveSnapshot(String window) {
    return SnapshotCodec.encodeLive(backend.read(Window.parse(window)));
  }

  @Managed(description = "Which rule, type and weight an event of this logger and level gets")
  public String explain(String logger, String level) {
    return backend.rules().explain(String.valueOf(logger).strip(), Scope.parseLevel(level));
  }

  // These are operations, and none is named like a getter, so a read-only JMX user can call none.

  @Managed(
      description =
          "Writes only so many of a statement's events or stack traces, and counts the rest")
  public String limit(String statements, String terms, String duration) {
    return backend.control().limit(statements, terms, duration);
  }

  @Managed(
      description = "Lifts what 'limit' has set: for these statements, or for all if that is empty")
  public String unlimit(String statements) {
    return backend.control().unlimit(statements);
  }

  @Managed(description = "The limits in force")
  public String limits() {
    return backend.control().limits();
  }

  @Managed(
      description =
          "Waits for a statement's next events, and gives them as the layout or encoder made them."
              + " Masking done later, in an output stream or a replaced System.out, is not applied")
  public String[] tail(String id, int count, int seconds) {
    return backend.control().tail(id, count, seconds).toArray(String[]::new);
  }

  @Managed(description = "Reads the rules file now, and says how that went")
  public String reload() {
    backend.reload();
    String error = backend.rulesError();
    return error.isEmpty() ? "In force: " + backend.rulesSource() : error;
  }

  private Report query(String window, Query query) {
    return ask(window, (label, snapshot) -> Report.of(label, snapshot, query));
  }

  /** The question gets a copy, so the summarizer goes on however long the answer takes. */
  private <T> T ask(String label, BiFunction<String, Snapshot, T> question) {
    Window window = Window.parse(label);
    return question.apply(window.label(), backend.read(window));
  }

  private static String json(Answer answer) {
    return ReportJson.text(answer.json());
  }

  private Summary all() {
    return backend.recent(Window.ALL).summary();
  }
}

package dev.logcensus.internal.metrics;

import java.util.Locale;

/**
 * The metrics that logcensus exports. A name that ends in {@code _total} is a counter, and any
 * other a gauge.
 */
public enum Metric {
  EVENTS_TOTAL("Log events, exactly; shed ones included, ignored ones not."),
  BYTES_TOTAL("Bytes that the events added to the log."),
  WEIGHT_TOTAL("Log events times the weight of their type, exactly."),
  SHED_EVENTS_TOTAL("Events counted by logger, level and type only, under overload."),
  IGNORED_EVENTS_TOTAL("Events that a rule ignores."),
  SUPPRESSED_EVENTS_TOTAL("Events that limits kept out of the log, exactly."),
  OMITTED_TRACES_TOTAL("Stack traces that limits left out of written events, exactly."),
  SAVED_BYTES_TOTAL("Estimated bytes that those events and traces would have written."),
  INTERNAL_ERRORS_TOTAL("Failures inside logcensus that were kept from the application."),
  RULES_ERROR("1 while the rules file is rejected."),
  SNAPSHOT_ERROR("1 while snapshots cannot be written."),
  BASELINE_ERROR("1 while the baseline cannot be read, and so nothing counts as new."),
  ENABLED("0 while counting is switched off."),
  INSTANCES("Instances that report: 1 for a JVM, and for a fleet those of the last five minutes."),
  FLEET_CHECKPOINT_AGE_SECONDS("Seconds since the fleet last stored what it had read."),
  FLEET_LAG_RECORDS("Records in Kafka that the fleet has not read yet."),
  FLEET_LOST_RECORDS_TOTAL("Records that Kafka deleted before the fleet read them."),
  FLEET_DEAD_LETTERS_TOTAL("Records that the fleet could not count."),
  DISTINCT_STATEMENTS("Different statements since the start."),
  NEW_STATEMENTS("New statements of the last 15 minutes."),
  SURGING_STATEMENTS("Statements that are surging."),
  RECENT_ERROR_RATIO("The share of ERROR among the events of the last 5 minutes."),
  RECENT_DISTINCT_VALUES("Different context values in the last 5 minutes."),
  TYPE_DISTINCT_STATEMENTS("Different statements of a type since the start."),
  TYPE_RECENT_DISTINCT_VALUES("Different context values of a type in the last 5 minutes."),
  STATEMENT_EVENTS_TOTAL("Events of a statement."),
  STATEMENT_BYTES_TOTAL("Bytes of a statement."),
  STATEMENT_WEIGHT_TOTAL("Weight of a statement."),
  STATEMENT_SUPPRESSED_EVENTS_TOTAL("Events of a statement that a limit kept out of the log."),
  STATEMENT_OMITTED_TRACES_TOTAL("Stack traces of a statement that a limit left out."),
  STATEMENT_SAVED_BYTES_TOTAL("Estimated bytes that those events and traces would have written."),
  STATEMENT_LIMITED("1 while a limit holds a statement back."),
  STATEMENT_RECENT_EVENTS_LOWER_BOUND("At least this many events in the last 5 minutes."),
  STATEMENT_RECENT_EVENTS_UPPER_BOUND("At most this many events in the last 5 minutes."),
  STATEMENT_RECENT_DISTINCT_VALUES("Different context values in the last 5 minutes."),
  STATEMENT_SURGE_FACTOR("The rate of a statement divided by its baseline."),
  STATEMENT_SURGING("1 while a statement is surging."),
  STATEMENT_NEW("1 for 15 minutes after a new statement was first seen.");

  private final String fullName = "logcensus_" + name().toLowerCase(Locale.ROOT);
  private final String help;

  Metric(String help) {
    this.help = help;
  }

  /** Returns the name in Prometheus. */
  public String fullName() {
    return fullName;
  }

  public String help() {
    return help;
  }

  public boolean isCounter() {
    return fullName.endsWith("_total");
  }
}

package dev.logcensus.internal.queries;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The queries that the public API and the Micrometer binder make of a census. That census may be
 * the agent's, which shares no class with the caller and may be of another version. So these
 * methods are called by name, take and return JDK types only, and never change their signatures.
 */
public interface CensusQueries {
  /** The key of a series' name, beside its labels. */
  String SERIES_NAME = "__name__";

  /** The key of a series' description. */
  String SERIES_HELP = "__help__";

  /** The kind of event whose JSON is a statement. */
  String NEW_STATEMENT = "new";

  /** The kind of event whose JSON is a statement with its surge. */
  String SURGE = "surge";

  /** The kind of event whose JSON is the number of events that were dropped. */
  String MISSED = "missed";

  boolean isCounting();

  /** Returns one report in two forms: its JSON, then its table. */
  List<String> ranking(String window, String by, int limit);

  /**
   * Returns the JSON of a report that will leave the JVM, with only the text that the rules let
   * out.
   */
  String exportedRanking(String window, String by, int limit);

  /** Returns the JSON of one statement's page, under the same rules as {@link #exportedRanking}. */
  String exportedStatement(String window, String id);

  /** Returns a snapshot as it would be stored, under the same rules as {@link #exportedRanking}. */
  byte[] exportedSnapshot(String window);

  /** Says which rule, type and weight an event of this logger and level gets. */
  String explain(String logger, String level);

  /**
   * Returns a new source of all series and their values. It returns the same map until there is a
   * new reading, and an empty one while the census is stopped.
   */
  Supplier<Map<Map<String, String>, Double>> newSampler();

  /** Calls the listener with the kind and the JSON of each event. It is held weakly, and once. */
  void addListener(BiConsumer<String, String> listener);

  void removeListener(BiConsumer<String, String> listener);
}

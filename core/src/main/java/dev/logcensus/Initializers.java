package dev.logcensus;

import dev.logcensus.capture.Preload;
import dev.logcensus.sketch.DistinctCounter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the census's static initializers as it starts. Their first use may come when the heap is
 * full, and one that fails then leaves its class unusable for as long as the JVM lives.
 */
final class Initializers {
  /** A package, then its classes that have an initializer, or a nested class with one. */
  private static final List<String> CLASSES =
      List.of(
          "capture ContextPages Counter CounterTable HostCalls Leases",
          "jmx DescribedBean",
          "metrics Label Metric Recent Roster",
          "report Order RollUp Scope Together",
          "rules BuiltText LoggerPattern Rules RulesParser RulesSource Scalars SnapshotSettings",
          "rules TypeTable TypesParser YamlFile",
          "sketch CountMin DistinctCounter ItemSets LongSet",
          "snapshot Compaction Merger Selection SnapshotCodec SnapshotFolder StoredName TimeRange",
          "snapshot Witness",
          "statement Level Statement",
          "summarize Ticker",
          "summary Figures FirstSightings Measure Surges Totals TypedStatement ValueRanking",
          "summary Window",
          "template Chars Deriver Folding Frame Names TemplateBuffer Vocabulary",
          "text TextWidth");

  private Initializers() {}

  static void run() {
    for (String name : names()) {
      try {
        Preload.classes(Class.forName(name).getNestMembers());
      } catch (ClassNotFoundException unused) {
        // Whoever repackaged the jar left out what nothing calls.
      }
    }
    // For those of the library, which enough values bring into play.
    DistinctCounter counter = new DistinctCounter();
    for (long value = 0; counter.isExact(); value++) {
      counter.add(value);
    }
    counter.estimate();
  }

  static List<String> names() {
    List<String> names = new ArrayList<>();
    for (String line : CLASSES) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        names.add(String.join(".", Initializers.class.getPackageName(), words[0], words[i]));
      }
    }
    return names;
  }
}

package dev.logcensus.internal.engine;

import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.sketch.DistinctCounter;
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
          "base Ticker",
          "capture ContextPages Counter CounterTable HostCalls",
          "capture Leases",
          "jmx DescribedBean",
          "metrics Label Metric RecentActivity SeriesSelector",
          "miner CharClasses Folding GeneratedNames TemplateBuffer",
          "miner Emitter Vocabulary WordFrame",
          "report CoOccurrence Order RankingColumn Scope",
          "rules BuiltTextPolicy LoggerPattern Rules RulesParser",
          "rules RulesSource Scalars SnapshotSettings TypeTable",
          "rules TypesParser YamlFile",
          "sketch CountMin DistinctCounter ItemSets LongSet",
          "snapshot BaselineMatcher Compaction Merger SnapshotCodec",
          "snapshot SnapshotFileName SnapshotFolder SnapshotSelection TimeRange",
          "statement Level Statement",
          "summary Absences BytesMeaning Figures FirstSightings Measure",
          "summary Suppressed Surges",
          "summary Totals TypedStatement ValueRanking Window",
          "text DurationParser TextWidth");

  private static final String INTERNAL = Initializers.class.getPackageName().replace(".engine", "");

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
        names.add(String.join(".", INTERNAL, words[0], words[i]));
      }
    }
    return names;
  }
}

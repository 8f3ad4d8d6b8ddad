package com.shop.exact;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Logs a folder of labelled lines, and checks the census's top 20 against a plain count. */
public final class Replay {
  private static final int TOP = 20;

  private record Key(String level, String logger, String template) {}

  private Replay() {}

  public static void main(String[] args) {
    Framework framework = Framework.of(args, 2, "Replay logback|log4j2 FOLDER");
    List<Line> lines;
    try {
      lines = LogCorpus.readOrGenerate(args[1]);
    } catch (IllegalArgumentException | UncheckedIOException e) {
      System.err.println(e.getMessage());
      System.exit(2);
      return;
    }
    lines.forEach(framework::log);
    Map<Key, Long> exact =
        lines.stream()
            .collect(
                groupingBy(
                    line -> new Key(line.level(), line.logger(), line.format()), counting()));
    boolean equal = !lines.isEmpty() && compare(exact);
    System.out.printf(
        "%d lines of %d statements: the top %d %s the exact counts.%n",
        lines.size(), exact.size(), TOP, equal ? "equal" : "DIFFER from");
    System.exit(equal ? 0 : 1);
  }

  /** Ties may come in any order, so each row must have its own count and that of its rank. */
  private static boolean compare(Map<Key, Long> exact) {
    List<Long> best = exact.values().stream().sorted(Comparator.reverseOrder()).limit(TOP).toList();
    List<JsonObject> rows = CensusProbe.rows(CensusProbe.local().report("all", "events", TOP));
    boolean equal = rows.size() == best.size();
    System.out.println("census   exact  statement");
    for (int rank = 0; rank < Math.min(rows.size(), best.size()); rank++) {
      JsonObject row = rows.get(rank);
      Key key =
          new Key(
              row.get("level").getAsString(),
              row.get("logger").getAsString(),
              row.get("template").getAsString());
      long events = row.get("events").getAsLong();
      long truth = exact.getOrDefault(key, 0L);
      equal &= events == truth && events == best.get(rank);
      // As JSON strings, in which no character acts on the terminal.
      System.out.printf(
          "%6d  %6d  %s %s %s%n", events, truth, key.level, row.get("logger"), row.get("template"));
    }
    return equal;
  }
}

package com.shop.exact;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.logcensus.LogCensus;
import dev.logcensus.LogStatement;
import dev.logcensus.RankBy;
import dev.logcensus.RankedStatement;
import dev.logcensus.TimeWindow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Logs a folder of labelled lines, and checks the census's top 20 against a plain count. */
public final class Replay {
  private static final int TOP = 20;

  private record Key(String level, String logger, String template) {}

  private Replay() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    LoggingFramework framework = LoggingFramework.of(args, 2, "Replay logback|log4j2 FOLDER");
    List<LogCall> lines;
    try {
      lines = LabelledLines.read(Path.of(args[1]));
      CompiledFormats.log(lines, framework);
    } catch (IOException e) {
      System.err.println(e.getMessage());
      System.exit(2);
      return;
    }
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
    List<RankedStatement> rows = LogCensus.top(TimeWindow.ALL, RankBy.EVENTS, TOP).rows();
    boolean equal = rows.size() == best.size();
    System.out.println("census   exact  statement");
    for (int rank = 0; rank < Math.min(rows.size(), best.size()); rank++) {
      LogStatement statement = rows.get(rank).statement();
      Key key = new Key(statement.level().name(), statement.logger(), statement.template());
      long events = rows.get(rank).events();
      long truth = exact.getOrDefault(key, 0L);
      equal &= events == truth && events == best.get(rank);
      System.out.printf("%6d  %6d  %s%n", events, truth, statement);
    }
    return equal;
  }
}

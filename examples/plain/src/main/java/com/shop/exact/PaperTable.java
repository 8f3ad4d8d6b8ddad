package com.shop.exact;

import dev.logcensus.LogCensus;
import dev.logcensus.RankBy;
import dev.logcensus.TimeWindow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The experiment of Hu, Guo and Chen, "A Mining Algorithm of Frequent Items in Data Streams Based
 * on Apache Storm": 10,000 events of six items and three types, ranked with and without weights.
 */
public final class PaperTable {
  private PaperTable() {}

  public static void main(String[] args) {
    LoggingFramework framework = LoggingFramework.of(args, 1, "PaperTable logback|log4j2");
    System.setProperty("logcensus.rules", "classpath:exact/paper.yaml");
    List<LogCall> stream = new ArrayList<>();
    stream.addAll(item("Item A", "message", 1300));
    stream.addAll(item("Item B", "dmesg", 4600));
    stream.addAll(item("Item C", "nginx", 600));
    stream.addAll(item("Item D", "nginx", 2700));
    stream.addAll(item("Item E", "message", 500));
    stream.addAll(item("Item F", "nginx", 300));
    Collections.shuffle(stream, new Random(1));
    stream.forEach(framework::log);

    System.out.println(LogCensus.top(TimeWindow.ALL, RankBy.EVENTS, 10).toTable());
    System.out.println(LogCensus.top(TimeWindow.ALL, RankBy.WEIGHT, 10).toTable());
  }

  private static List<LogCall> item(String message, String logger, int events) {
    return Collections.nCopies(events, new LogCall("INFO", logger, message, List.of()));
  }
}

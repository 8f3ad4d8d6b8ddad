package dev.logcensus.benchmarks.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.logs.LogFile;
import dev.logcensus.cli.logs.LogSettings;
import dev.logcensus.cli.logs.Logs;
import dev.logcensus.cli.logs.RecentEvents;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints the grouping accuracy of log files that are read with no option. Each labelled {@code
 * NAME.tsv} of the folder needs the same lines, as the system wrote them, in {@code raw/NAME.log}.
 */
public final class RawFileAccuracy {
  private RawFileAccuracy() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Map<String, List<Line>> files = LogCorpus.read(folder);
    double sum = 0;
    for (Map.Entry<String, List<Line>> file : files.entrySet()) {
      double accuracy =
          accuracy(folder.resolve("raw").resolve(file.getKey() + ".log"), file.getValue());
      GroupingAccuracy.print(file.getKey(), accuracy);
      sum += accuracy;
    }
    GroupingAccuracy.print("mean", sum / files.size());
  }

  private static double accuracy(Path raw, List<Line> labels) throws IOException {
    RecentEvents events = new RecentEvents("", labels.size());
    Map<String, Long> rowOfLine = new HashMap<>();
    LogSettings settings = LogSettings.of(Rules.DEFAULT, null, List.of());
    try (Logs logs =
        new Logs(settings, new Logs.Selection(Window.ALL, false, millis -> true, events))) {
      logs.read(List.of(LogFile.of(raw, false)));
      Summary summary = logs.snapshots().get(0).summary();
      for (Row row : summary.rows()) {
        long id = row.statement().id();
        events.of(id, summary).forEach(text -> rowOfLine.put(text.strip(), id));
      }
    }
    List<String> lines = new String(Files.readAllBytes(raw), UTF_8).lines().toList();
    return GroupingAccuracy.accuracy(
        lines, line -> rowOfLine.getOrDefault(line.strip(), 0L), labels);
  }
}

package dev.logcensus.benchmarks.template;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints the miner's grouping accuracy for each file in a folder of labelled logs: the share of
 * lines whose mined group holds exactly the lines of their true group.
 */
public final class GroupingAccuracy {
  private GroupingAccuracy() {}

  public static void main(String[] arguments) {
    if (arguments.length != 1) {
      System.err.println("Give one folder of .tsv files with level, logger, template and message.");
      System.exit(2);
    }
    Map<String, List<Line>> files = LogCorpus.read(Path.of(arguments[0]));
    double sum = 0;
    for (Map.Entry<String, List<Line>> file : files.entrySet()) {
      double accuracy = accuracy(file.getValue());
      print(file.getKey(), accuracy);
      sum += accuracy;
    }
    print("mean", sum / files.size());
  }

  private static double accuracy(List<Line> lines) {
    TemplateMiner miner = new TemplateMiner();
    List<Statement> derived =
        lines.stream().map(line -> CorpusEvent.of(line).derive(miner)).toList();
    Map<Long, Statement> folded = Folding.fold(derived, miner.learned());
    return accuracy(derived, it -> folded.getOrDefault(it.id(), it).id(), lines);
  }

  /** Takes one item for each labelled line, and a function that gives an item's group. */
  static <T> double accuracy(List<T> items, Function<T, Object> group, List<Line> lines) {
    Set<List<Integer>> right = groups(items, group);
    right.retainAll(groups(lines, line -> List.of(line.level(), line.logger(), line.template())));
    return right.stream().mapToInt(List::size).sum() / (double) lines.size();
  }

  /** Each group as the numbers of its lines. */
  private static <T> Set<List<Integer>> groups(List<T> items, Function<T, Object> key) {
    return new HashSet<>(
        IntStream.range(0, items.size())
            .boxed()
            .collect(Collectors.groupingBy(i -> key.apply(items.get(i))))
            .values());
  }

  static void print(String name, double accuracy) {
    System.out.printf(Locale.ROOT, "%-16s %.3f%n", name, accuracy);
  }
}

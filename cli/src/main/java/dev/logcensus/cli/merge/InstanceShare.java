package dev.logcensus.cli.merge;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one instance, over all its runs, adds to a total or to a statement. */
public record InstanceShare(String service, String instance, Figures figures) {
  /** Returns the exact share of each instance in these parts, the largest first. */
  public static List<InstanceShare> of(List<Part> parts, Measure by) {
    Map<List<String>, Figures> sums = new HashMap<>();
    for (Part part : parts) {
      Source source = part.source();
      sums.merge(List.of(source.service(), source.instance()), part.total(), Figures::plus);
    }
    return sums.entrySet().stream()
        .map(sum -> new InstanceShare(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
        .sorted(largestFirst(by))
        .toList();
  }

  static Comparator<InstanceShare> largestFirst(Measure by) {
    return comparingLong((InstanceShare share) -> share.figures.get(by))
        .reversed()
        .thenComparing(comparing(InstanceShare::service).thenComparing(InstanceShare::instance));
  }
}

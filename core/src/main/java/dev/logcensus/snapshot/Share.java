package dev.logcensus.snapshot;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.logcensus.summary.Figures;
import dev.logcensus.summary.Measure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one instance, over all its runs, adds to a total or to a statement. */
public record Share(String service, String instance, Figures figures) {
  /** The exact share of each instance in these parts, the largest first. */
  public static List<Share> of(List<Part> parts, Measure by) {
    Map<List<String>, Figures> sums = new HashMap<>();
    for (Part part : parts) {
      Source source = part.source();
      sums.merge(List.of(source.service(), source.instance()), part.total(), Figures::plus);
    }
    return sums.entrySet().stream()
        .map(sum -> new Share(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
        .sorted(largestFirst(by))
        .toList();
  }

  static Comparator<Share> largestFirst(Measure by) {
    return comparingLong((Share share) -> share.figures.get(by))
        .reversed()
        .thenComparing(comparing(Share::service).thenComparing(Share::instance));
  }
}

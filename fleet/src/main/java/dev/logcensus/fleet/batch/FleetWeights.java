package dev.logcensus.fleet.batch;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies the fleet's log type weights to a snapshot that a JVM shipped. */
final class FleetWeights {
  private FleetWeights() {}

  /**
   * Returns the snapshot with these weights, or empty if it has them already. The given snapshot's
   * summary is changed in place.
   */
  static Optional<Snapshot> apply(Snapshot snapshot, Map<String, Long> weights) {
    Summary summary = snapshot.summary();
    return Reweighing.apply(summary, weights)
        ? Optional.of(new Snapshot(share(snapshot.parts(), summary.totals().sum()), summary))
        : Optional.empty();
  }

  /**
   * Divides the new weight among the parts in proportion to their events, because a part does not
   * record its log types.
   */
  private static List<Part> share(List<Part> parts, Figures total) {
    List<Part> shared = new ArrayList<>();
    Figures left = total;
    for (Part part : parts) {
      long events = part.total().events();
      long weight =
          events >= left.events()
              ? left.weight()
              : (long) ((double) events / left.events() * left.weight());
      Figures own = part.total().withWeight(weight);
      left = left.minus(own);
      shared.add(part.withTotal(own));
    }
    return shared;
  }
}

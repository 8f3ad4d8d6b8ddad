package dev.logcensus.fleet.batch;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a JVM's snapshot the fleet's weights. */
final class FleetWeights {
  private FleetWeights() {}

  /** Takes over the snapshot. Empty if it has these weights already. */
  static Optional<Snapshot> apply(Snapshot snapshot, Map<String, Long> weights) {
    Summary summary = snapshot.summary();
    return Reweighing.apply(summary, weights)
        ? Optional.of(new Snapshot(share(snapshot.parts(), summary.totals().sum()), summary))
        : Optional.empty();
  }

  /** Parts do not know their types, so several share the new weight by their events. */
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

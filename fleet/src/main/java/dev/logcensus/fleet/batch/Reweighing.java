package dev.logcensus.fleet.batch;

import dev.logcensus.rules.LogType;
import dev.logcensus.rules.Rules;
import dev.logcensus.snapshot.Part;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.statement.Level;
import dev.logcensus.summary.Figures;
import dev.logcensus.summary.Row;
import dev.logcensus.summary.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives a JVM's snapshot the fleet's weights. Rows and totals know their events and type, so both
 * come out exact. Events that have no row, evicted or shed, are carried over as shed: every row's
 * error then allows for them.
 */
final class Reweighing {
  private record Cell(String type, Level level) {}

  private final Summary from;
  private final Map<String, Long> weights;
  private final Summary to;

  /** What the totals hold beyond the rows that were carried over, by the old weights. */
  private final Map<Cell, Figures> rest = new HashMap<>();

  private Reweighing(Summary from, Map<String, Long> weights) {
    this.from = from;
    this.weights = weights;
    // Fine enough to keep every row, and no finer: a sum takes on the finest ε among its terms.
    this.to = new Summary(Math.min(Rules.DEFAULT.epsilon(), 2.0 / (from.rows().size() + 1)));
  }

  /** Empty if the snapshot has these weights already. */
  static Optional<Snapshot> of(Snapshot snapshot, Map<String, Long> weights) {
    Reweighing reweighing = new Reweighing(snapshot.summary(), weights);
    if (!reweighing.changesAnything()) {
      return Optional.empty();
    }
    Summary summary = reweighing.summary();
    return Optional.of(new Snapshot(share(snapshot.parts(), summary.totals().sum()), summary));
  }

  private boolean changesAnything() {
    return from.totals().names().stream()
        .anyMatch(type -> !weighed(type, from.totals().of(type)).equals(from.totals().of(type)));
  }

  private Summary summary() {
    for (String type : from.totals().names()) {
      Level.ALL.forEach(level -> rest.put(new Cell(type, level), from.totals().of(type, level)));
    }
    from.rows().forEach(this::carry);
    rest.forEach(this::shed);
    to.addIgnored(from.ignored());
    to.contexts().add(from.contexts());
    to.requests().add(from.requests());
    from.firsts().list().forEach(to.firsts()::add);
    return to;
  }

  private void carry(Row row) {
    Cell cell = new Cell(row.type(), row.statement().level());
    Figures left = rest.getOrDefault(cell, Figures.ZERO);
    // A row has more than its type if the JVM's rules gave it another type along the way.
    Figures counted =
        Figures.of(measure -> Math.min(row.counted().get(measure), left.get(measure)));
    rest.put(cell, left.minus(counted));
    to.add(row.statement(), row.type(), weighed(row.type(), counted));
    long id = row.statement().id();
    from.surges().of(id).ifPresent(surge -> to.surges().add(id, surge));
  }

  private void shed(Cell cell, Figures old) {
    Figures figures = weighed(cell.type, old);
    if (figures.events() > 0) {
      // A type that keeps the JVM's weight may have had two, and its total must stay exact.
      long each = figures.weight() / figures.events();
      long heavier = figures.weight() % figures.events();
      LogType light = new LogType(cell.type, each, false);
      to.addShed(null, cell.level, light, figures.events() - heavier, figures.bytes());
      to.addShed(null, cell.level, new LogType(cell.type, each + 1, false), heavier, 0);
    }
  }

  private Figures weighed(String type, Figures figures) {
    Long weight = weights.get(type);
    return weight == null ? figures : Figures.weighted(figures.events(), figures.bytes(), weight);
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
      Figures own = new Figures(events, part.total().bytes(), weight);
      left = left.minus(own);
      shared.add(part.withTotal(own));
    }
    return shared;
  }
}

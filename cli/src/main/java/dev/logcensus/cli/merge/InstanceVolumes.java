package dev.logcensus.cli.merge;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds how many of each instance's events never reached the log, and so cost nothing. */
public final class InstanceVolumes {
  /** The statements that no appender of any instance wrote. */
  private final Set<Long> unwrittenIds;

  private final Map<List<String>, Volume> byInstance = new HashMap<>();

  private InstanceVolumes(Summary sum) {
    unwrittenIds =
        sum.rows().stream()
            .filter(row -> Volume.of(row, sum).writtenEvents() == 0)
            .map(row -> row.statement().id())
            .collect(toSet());
  }

  /** Reads the snapshots once more, if any event was not written. */
  InstanceVolumes(MergeResult merged) throws IOException {
    this(merged.snapshot().summary());
    if (Volume.total(merged.snapshot().summary()).unwritten() > 0) {
      merged.selection().forEach(this::add);
    }
  }

  /** Divides a sum among its services. */
  public static Map<String, Volume> byService(Snapshot sum) {
    InstanceVolumes volumes = new InstanceVolumes(sum.summary());
    volumes.add(sum);
    Map<String, Volume> services = new HashMap<>();
    volumes.byInstance.forEach((key, volume) -> services.merge(key.get(0), volume, Volume::plus));
    return services;
  }

  /** Takes all that an instance adds to the total. */
  Volume of(InstanceShare instance) {
    return byInstance.getOrDefault(keyOf(instance), Volume.of(instance.figures()));
  }

  /**
   * A snapshot of several instances has only their totals. Its written events are then divided by
   * the bytes that each instance wrote. Those with the longest events go first, since they may have
   * fewer events than that gives them, and the others must take the rest.
   */
  private void add(Snapshot snapshot) {
    Figures total = snapshot.summary().totals().sum();
    Suppressed suppressed = snapshot.summary().suppressions().total();
    long unwritten = Math.min(total.events(), unwrittenIn(snapshot.summary()));
    List<InstanceShare> instances =
        new ArrayList<>(InstanceShare.of(snapshot.parts(), Measure.BYTES));
    instances.sort(
        comparingDouble(
            it -> -it.figures().bytes() / Math.max(1.0, (double) it.figures().events())));
    Volume rest =
        new Volume(total, unwritten, suppressed, snapshot.summary().outputs().total().traceBytes());
    for (InstanceShare instance : instances) {
      Volume own = takeFrom(rest, instance.figures());
      byInstance.merge(keyOf(instance), own, Volume::plus);
      rest = rest.minus(own);
    }
  }

  private long unwrittenIn(Summary summary) {
    long events = summary.suppressions().total().events() + summary.outputs().total().missed();
    for (Row row : summary.rows()) {
      if (unwrittenIds.contains(row.statement().id())) {
        long known =
            summary.suppressions().of(row.statement()).events()
                + summary.outputs().of(row.statement()).missed();
        events += Math.max(0, row.counted().events() - known);
      }
    }
    return Math.max(0, events);
  }

  /** Returns the part of {@code all} that has these figures. */
  private static Volume takeFrom(Volume all, Figures own) {
    Figures counted = all.counted();
    long written =
        counted.bytes() == 0
            ? part(all.writtenEvents(), own.events(), counted.events())
            : part(all.writtenEvents(), own.bytes(), counted.bytes());
    long unwritten = Math.min(all.unwritten(), Math.max(0, own.events() - written));
    Suppressed suppressed =
        new Suppressed(
            part(all.suppressed().events(), unwritten, all.unwritten()),
            part(all.suppressed().traces(), own.events(), counted.events()),
            all.unwritten() > 0
                ? part(all.suppressed().bytesSaved(), unwritten, all.unwritten())
                : part(all.suppressed().bytesSaved(), own.events(), counted.events()));
    return new Volume(
        own, unwritten, suppressed, part(all.traceBytes(), own.bytes(), counted.bytes()));
  }

  private static long part(long amount, long share, long whole) {
    return Math.round(amount * ((double) share / Math.max(1, whole)));
  }

  private static List<String> keyOf(InstanceShare instance) {
    return List.of(instance.service(), instance.instance());
  }
}

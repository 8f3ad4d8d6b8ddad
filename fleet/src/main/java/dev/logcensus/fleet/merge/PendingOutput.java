package dev.logcensus.fleet.merge;

import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.fleet.batch.DeadLetter;
import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.TextSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Collects the results and dead letters that the next checkpoint will publish. */
final class PendingOutput {
  /** The most bytes of a Kafka record that a snapshot's list of parts may take. */
  static final int MAX_PARTS_BYTES = 400_000;

  private static final long MAX_BYTES = 32 << 20;
  private static final int RECORD_OVERHEAD = 200;
  private static final int PART_OVERHEAD = 64;

  private record ServiceKey(String service, boolean isLate) {}

  /**
   * One service's sum. Parts of shipped snapshots are kept as they are, and those of raw events are
   * joined into one for each instance.
   */
  private static final class ServiceSum {
    final Summary summary = new Summary();
    final List<Part> shipped = new ArrayList<>();
    final Map<Source, Part> raw = new HashMap<>();
    long partsBytes;
  }

  private final Map<ServiceKey, ServiceSum> sums = new HashMap<>();
  private final List<ServiceResult> alone = new ArrayList<>();
  private final List<DeadLetter> deadLetters = new ArrayList<>();
  private final long run;
  private final long number;
  private final long sinceMillis;
  private long bytes;

  /**
   * {@code run} identifies this life of the topology, and {@code number} counts its checkpoints
   * from 1.
   */
  PendingOutput(long run, long number, long sinceMillis) {
    this.run = run;
    this.number = number;
    this.sinceMillis = sinceMillis;
  }

  static long bytesOf(List<Part> parts) {
    return parts.stream()
        .mapToLong(
            part ->
                PART_OVERHEAD
                    + TextSize.utf8(part.source().service())
                    + TextSize.utf8(part.source().instance()))
        .sum();
  }

  void addRaw(String service, Snapshot snapshot, boolean isLate, long nowMillis) {
    ServiceSum sum =
        sums.computeIfAbsent(new ServiceKey(service, isLate), absent -> new ServiceSum());
    sum.summary.add(snapshot.summary());
    for (Part part : snapshot.parts()) {
      String instance =
          sum.partsBytes > MAX_PARTS_BYTES ? SizeLimits.OTHER : part.source().instance();
      long id =
          Hashing.komihash5_0()
              .hashStream()
              .putLong(run)
              .putBoolean(isLate)
              .putString(service)
              .putString(instance)
              .getAsLong();
      Source source = new Source(service, instance, id);
      Part held = sum.raw.get(source);
      Part before = requireNonNullElse(held, part);
      Part joined =
          new Part(
              source,
              number,
              number - 1,
              number,
              Math.min(before.fromMillis(), part.fromMillis()),
              Math.max(before.toMillis(), isLate ? part.toMillis() : nowMillis),
              held == null ? part.total() : held.total().plus(part.total()));
      sum.raw.put(source, joined);
      sum.partsBytes += held == null ? bytesOf(List.of(joined)) : 0;
    }
  }

  /** Returns false, and adds nothing, if the service's next result has no room for its parts. */
  boolean addShipped(String service, Snapshot snapshot) {
    ServiceSum sum =
        sums.computeIfAbsent(new ServiceKey(service, false), absent -> new ServiceSum());
    if (sum.partsBytes + bytesOf(snapshot.parts()) > MAX_PARTS_BYTES) {
      return false;
    }
    sum.summary.add(snapshot.summary());
    sum.shipped.addAll(snapshot.parts());
    sum.partsBytes += bytesOf(snapshot.parts());
    return true;
  }

  void addAlone(ServiceResult result) {
    alone.add(result);
    bytes += result.snapshot().length + RECORD_OVERHEAD;
  }

  void add(DeadLetter letter) {
    deadLetters.add(letter);
    bytes += letter.entry().value().length + RECORD_OVERHEAD;
  }

  boolean isFull() {
    return bytes > MAX_BYTES
        || sums.values().stream().anyMatch(sum -> sum.partsBytes > MAX_PARTS_BYTES / 2);
  }

  Checkpoint finish(byte[] state, long nowMillis, Consumer<Summary> finish) {
    List<ServiceResult> results = new ArrayList<>(alone);
    sums.forEach(
        (key, sum) -> {
          List<Part> parts = new ArrayList<>(sum.shipped);
          sum.raw.values().forEach(part -> parts.add(key.isLate ? part : whole(part, nowMillis)));
          finish.accept(sum.summary);
          byte[] encoded = SizeLimits.encode(new Snapshot(parts, sum.summary));
          results.add(new ServiceResult(key.service, key.isLate, nowMillis, encoded));
        });
    return new Checkpoint(state, results, deadLetters);
  }

  /**
   * Extends a part to the whole checkpoint interval, so that the quiet time before and after an
   * instance's events counts towards its rates.
   */
  private Part whole(Part part, long nowMillis) {
    long from = Math.min(part.fromMillis(), sinceMillis);
    return new Part(part.source(), number, number - 1, number, from, nowMillis, part.total());
  }
}

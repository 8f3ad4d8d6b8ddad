package dev.logcensus.fleet.merge;

import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.batch.BatchSummary;
import dev.logcensus.fleet.batch.DeadLetter;
import dev.logcensus.fleet.batch.OffsetRange;
import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.EffectiveRules;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * All that the fleet has counted, and how far into each partition that reaches. Thread-safe.
 *
 * <p>One rule keeps counts exact: a digest is taken only if it begins at the very offset where the
 * state stands. Sums and offsets are stored as one, so whatever is replayed, lost in transit or
 * sent twice is refused, and its reader is sent back to where the state stands.
 */
public final class FleetState {
  private static final int VERSION = 1;

  private final Settings settings;
  private final Ticker ticker;
  private final long run;
  private final FleetTotals totals;
  private final Map<TopicPartition, Long> positions = new HashMap<>();
  private final Map<Oddity, Long> oddities = new EnumMap<>(Oddity.class);
  private SeenParts seen = new SeenParts();
  private EffectiveRules effectiveRules = EffectiveRules.DEFAULT;
  private long checkpoints;
  private PendingOutput pending;
  private boolean hasChanged;
  private long latestMillis;

  /** What is counted beside the rankings. */
  enum Oddity {
    DEAD_LETTERS,
    DUPLICATE_SNAPSHOTS,
    LATE_EVENTS
  }

  /** A fault that a window came through goes to {@code faults}. */
  public FleetState(Settings settings, Ticker ticker, Faults faults) {
    this(settings, ticker, faults, new SplittableRandom().nextLong());
  }

  private FleetState(Settings settings, Ticker ticker, Faults faults, long run) {
    this.settings = settings;
    this.ticker = ticker;
    this.run = run;
    this.latestMillis = ticker.wallMillis();
    this.totals = new FleetTotals(settings, run, latestMillis, faults);
    this.pending = new PendingOutput(run, 1, latestMillis);
  }

  /** Goes on from a checkpoint's state. The windows are empty until results are replayed. */
  public static FleetState resume(Settings settings, Ticker ticker, Faults faults, byte[] state)
      throws WireFormatException {
    WireInput in = new WireInput(state);
    if (in.number() != VERSION) {
      throw new WireFormatException("the checkpoint is of another version of logcensus");
    }
    FleetState fleetState = new FleetState(settings, ticker, faults, in.fixed());
    fleetState.checkpoints = in.number();
    fleetState.pending =
        new PendingOutput(fleetState.run, fleetState.checkpoints + 1, fleetState.latestMillis);
    fleetState.totals.readFrom(in);
    for (int left = in.count("partitions", Integer.MAX_VALUE); left > 0; left--) {
      fleetState.positions.put(new TopicPartition(in.text(), (int) in.number()), in.number());
    }
    for (Oddity oddity : Oddity.values()) {
      fleetState.oddities.put(oddity, in.number());
    }
    fleetState.seen = SeenParts.of(FleetTotals.readSnapshot(in));
    fleetState.effectiveRules = EffectiveRules.readFrom(in);
    return fleetState;
  }

  /** Puts a stored result back into the windows; the oldest first. */
  public synchronized void replay(Result result) throws WireFormatException {
    if (!result.isLate()) {
      Snapshot snapshot = SnapshotCodec.decode(result.snapshot());
      totals.addToWindows(
          result.service(), snapshot, result.millis(), effectiveRules.rules().epsilon());
    }
  }

  /** Counts a summarized batch, or returns false if it does not begin where the state stands. */
  public synchronized boolean add(BatchSummary digest) throws WireFormatException {
    OffsetRange span = digest.span();
    if (span.from() != positions.computeIfAbsent(span.partition(), unread -> 0L)) {
      return false;
    }
    for (byte[] snapshot : digest.onTime()) {
      addRaw(SnapshotCodec.decode(snapshot), false);
    }
    for (byte[] snapshot : digest.late()) {
      addRaw(SnapshotCodec.decode(snapshot), true);
    }
    for (Batch.Entry entry : digest.shipped()) {
      addShipped(entry).ifPresent(cause -> bury(new DeadLetter(span.partition(), entry, cause)));
    }
    digest.deadLetters().forEach(this::bury);
    positions.put(span.partition(), span.end());
    hasChanged |= span.end() != span.from();
    return true;
  }

  public synchronized void use(WeightsReading reading) {
    Rules before = effectiveRules.rules();
    effectiveRules = effectiveRules.updatedBy(reading);
    hasChanged |= !effectiveRules.rules().equals(before);
  }

  /** Whether so much waits for the next checkpoint that it should be taken now. */
  public synchronized boolean isFull() {
    return pending.isFull();
  }

  /** Empty if nothing changed since the last. If it cannot be stored, this state is void. */
  public synchronized Optional<Checkpoint> checkpoint() {
    long now = now();
    hasChanged |= totals.expire(now);
    if (!hasChanged) {
      return Optional.empty();
    }
    hasChanged = false;
    checkpoints++;
    seen.forgetOld(now);
    Checkpoint checkpoint = pending.finish(state(), now, this::finish);
    pending = new PendingOutput(run, checkpoints + 1, now);
    return Optional.of(checkpoint);
  }

  /** The next offset to read, for each partition that was heard of. */
  public synchronized Map<TopicPartition, Long> positions() {
    return Map.copyOf(positions);
  }

  public synchronized EffectiveRules effectiveRules() {
    return effectiveRules;
  }

  public synchronized List<String> services() {
    return totals.services();
  }

  synchronized long count(Oddity oddity) {
    return oddities.getOrDefault(oddity, 0L);
  }

  /** How many were heard from, on time, in the last five minutes. Null stands for all services. */
  public synchronized int instances(@Nullable String service) {
    return totals.of(service, now()).instances(now());
  }

  /** A window of one service, or with null of the whole fleet. */
  Snapshot read(@Nullable String service, Window window) {
    Snapshot snapshot;
    synchronized (this) {
      snapshot = totals.of(service, now()).copy(window, now());
    }
    finish(snapshot.summary());
    return snapshot;
  }

  private void addRaw(Snapshot snapshot, boolean isLate) {
    pending.addRaw(addToTotals(snapshot, isLate), snapshot, isLate, now());
  }

  /** Returns the cause if it is a dead letter. */
  private Optional<String> addShipped(Batch.Entry entry) throws WireFormatException {
    Snapshot snapshot = SnapshotCodec.decode(entry.value());
    if (snapshot.parts().isEmpty()
        || PendingOutput.bytesOf(snapshot.parts()) > PendingOutput.MAX_PARTS_BYTES
        || entry.value().length > SizeLimits.RECORD_BYTES) {
      return Optional.of("the snapshot covers no run, or is too large for a record");
    }
    switch (seen.judge(snapshot.parts())) {
      case OVERLAP -> {
        return Optional.of(
            "some of its events were counted already, and a summary cannot be split");
      }
      case TOO_OLD -> {
        return Optional.of("too old to tell whether it was counted already");
      }
      case DUPLICATE -> oddities.merge(Oddity.DUPLICATE_SNAPSHOTS, 1L, Long::sum);
      case NEW -> {
        seen.add(snapshot.parts());
        boolean isLate = now() - snapshot.toMillis() > settings.lateMillis();
        String service = addToTotals(snapshot, isLate);
        // Late files stay apart, since they may be weeks apart.
        if (isLate || !pending.addShipped(service, snapshot)) {
          finish(snapshot.summary());
          pending.addAlone(new Result(service, isLate, now(), SizeLimits.encode(snapshot)));
        }
      }
    }
    return Optional.empty();
  }

  private String addToTotals(Snapshot snapshot, boolean isLate) {
    if (isLate) {
      oddities.merge(
          Oddity.LATE_EVENTS, snapshot.summary().totals().sum().events(), Saturating::add);
    }
    return totals.add(snapshot, isLate, now(), effectiveRules.rules().epsilon());
  }

  private void bury(DeadLetter letter) {
    pending.add(letter);
    oddities.merge(Oddity.DEAD_LETTERS, 1L, Long::sum);
  }

  private void finish(Summary summary) {
    summary.fold(List.of());
    if (effectiveRules().rules().builtText() == BuiltTextPolicy.WITHHOLD) {
      summary.withholdBuiltText();
    }
  }

  private byte[] state() {
    WireOutput out = new WireOutput();
    out.number(VERSION);
    out.fixed(run);
    out.number(checkpoints);
    totals.writeTo(out);
    out.number(positions.size());
    positions.forEach(
        (partition, offset) -> {
          out.text(partition.topic());
          out.number(partition.partition());
          out.number(offset);
        });
    Stream.of(Oddity.values()).forEach(oddity -> out.number(count(oddity)));
    out.bytes(SnapshotCodec.encode(seen.asSnapshot()));
    effectiveRules.writeTo(out);
    return out.toByteArray();
  }

  /** The wall clock, as windows must outlive the process, but never backwards. */
  private long now() {
    latestMillis = Math.max(latestMillis, ticker.wallMillis());
    return latestMillis;
  }
}

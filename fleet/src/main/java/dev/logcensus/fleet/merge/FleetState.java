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
 * Holds all that the fleet has counted, and the offset that it has reached in each partition.
 * Thread-safe.
 *
 * <p>One rule keeps counts exact: a batch is accepted only if it begins exactly at the stored
 * offset. Sums and offsets are checkpointed together, so after a replay, a loss in transit or a
 * repeated send the batch is refused, and its reader rewinds to the stored offset.
 */
public final class FleetState {
  private static final int VERSION = 1;

  private final Settings settings;
  private final Ticker ticker;
  private final long run;
  private final FleetTotals totals;
  private final Map<TopicPartition, Long> positions = new HashMap<>();
  private final Map<InputProblem, Long> problems = new EnumMap<>(InputProblem.class);
  private SeenParts seen = new SeenParts();
  private EffectiveRules effectiveRules = EffectiveRules.DEFAULT;
  private long checkpoints;
  private long lostRecords;
  private PendingOutput pending;
  private boolean hasChanged;
  private long latestMillis;

  /** The kinds of irregular input that are counted beside the rankings. */
  enum InputProblem {
    DEAD_LETTERS,
    DUPLICATE_SNAPSHOTS,
    LATE_EVENTS
  }

  /**
   * Creates an empty state. Internal errors that a window recovered from are counted in {@code
   * faults}.
   */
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

  /** Restores a checkpoint's state. The windows are empty until results are replayed. */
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
    for (InputProblem problem : InputProblem.values()) {
      fleetState.problems.put(problem, in.number());
    }
    fleetState.seen = SeenParts.of(FleetTotals.readSnapshot(in));
    fleetState.effectiveRules = EffectiveRules.readFrom(in);
    fleetState.lostRecords = in.isAtEnd() ? 0 : in.number();
    return fleetState;
  }

  /** Puts a stored result back into the windows. Results must be replayed oldest first. */
  public synchronized void replay(ServiceResult result) throws WireFormatException {
    if (!result.isLate()) {
      Snapshot snapshot = SnapshotCodec.decode(result.snapshot());
      totals.addToWindows(
          result.service(), snapshot, result.millis(), effectiveRules.rules().epsilon());
    }
  }

  /** Counts a summarized batch, or returns false if it does not begin at the stored offset. */
  public synchronized boolean add(BatchSummary batch) throws WireFormatException {
    OffsetRange span = batch.span();
    if (span.from() != positions.computeIfAbsent(span.partition(), unread -> 0L)) {
      return false;
    }
    for (byte[] snapshot : batch.onTime()) {
      addRaw(SnapshotCodec.decode(snapshot), false);
    }
    for (byte[] snapshot : batch.late()) {
      addRaw(SnapshotCodec.decode(snapshot), true);
    }
    for (Batch.BatchRecord entry : batch.shipped()) {
      addShipped(entry)
          .ifPresent(cause -> addDeadLetter(new DeadLetter(span.partition(), entry, cause)));
    }
    batch.deadLetters().forEach(this::addDeadLetter);
    positions.put(span.partition(), span.end());
    lostRecords += span.lost();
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

  /**
   * Takes a checkpoint, or returns empty if nothing changed since the last. If it cannot be stored,
   * this state must be discarded.
   */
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

  /** Returns the next offset to read in each known partition. */
  public synchronized Map<TopicPartition, Long> positions() {
    return Map.copyOf(positions);
  }

  public synchronized EffectiveRules effectiveRules() {
    return effectiveRules;
  }

  public synchronized List<String> services() {
    return totals.services();
  }

  synchronized long lostRecords() {
    return lostRecords;
  }

  synchronized int servicesWithoutRoom() {
    return totals.servicesWithoutRoom();
  }

  synchronized long count(InputProblem problem) {
    return problems.getOrDefault(problem, 0L);
  }

  /**
   * Returns how many instances reported on time in the last five minutes. A null service means all
   * services.
   */
  public synchronized int instances(@Nullable String service) {
    return totals.of(service, now()).instances(now());
  }

  /** Returns a window of one service, or of the whole fleet if {@code service} is null. */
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

  /** Counts a shipped snapshot, or returns the reason why it is a dead letter. */
  private Optional<String> addShipped(Batch.BatchRecord entry) throws WireFormatException {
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
      case DUPLICATE -> problems.merge(InputProblem.DUPLICATE_SNAPSHOTS, 1L, Long::sum);
      case NEW -> {
        seen.add(snapshot.parts());
        boolean isLate = now() - snapshot.toMillis() > settings.lateMillis();
        String service = addToTotals(snapshot, isLate);
        // Late files are not merged with each other, since they may be weeks apart.
        if (isLate || !pending.addShipped(service, snapshot)) {
          finish(snapshot.summary());
          pending.addAlone(new ServiceResult(service, isLate, now(), SizeLimits.encode(snapshot)));
        }
      }
    }
    return Optional.empty();
  }

  private String addToTotals(Snapshot snapshot, boolean isLate) {
    if (isLate) {
      problems.merge(
          InputProblem.LATE_EVENTS, snapshot.summary().totals().sum().events(), Saturating::add);
    }
    return totals.add(snapshot, isLate, now(), effectiveRules.rules().epsilon());
  }

  private void addDeadLetter(DeadLetter letter) {
    pending.add(letter);
    problems.merge(InputProblem.DEAD_LETTERS, 1L, Long::sum);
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
    Stream.of(InputProblem.values()).forEach(problem -> out.number(count(problem)));
    out.bytes(SnapshotCodec.encode(seen.asSnapshot()));
    effectiveRules.writeTo(out);
    out.number(lostRecords);
    return out.toByteArray();
  }

  /**
   * Returns the wall-clock time, because windows must outlive the process, but never goes
   * backwards.
   */
  private long now() {
    latestMillis = Math.max(latestMillis, ticker.wallMillis());
    return latestMillis;
  }
}

package dev.logcensus.fleet.batch;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.miner.PatternLearner;
import dev.logcensus.internal.records.EventClassifier;
import dev.logcensus.internal.records.EventClassifier.LoggerType;
import dev.logcensus.internal.records.EventCounts;
import dev.logcensus.internal.records.RawEvent;
import dev.logcensus.internal.records.StackTrace;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.internal.time.KnownTimes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** Summarizes the raw log events of one batch by service, keeping late events separate. */
final class RawCounts {
  private static final int MAX_SERVICES = 1024;
  private static final int MAX_INSTANCES = 1024;
  private static final long OLDEST_MILLIS = Duration.ofDays(32).toMillis();

  private final EventClassifier classifier;
  private final PatternLearner learner;
  private final double epsilon;
  private final long nowMillis;
  private final long lateMillis;

  private final Map<String, EventCounts<String>> onTime = new HashMap<>();
  private final Map<String, EventCounts<String>> late = new HashMap<>();

  RawCounts(
      EventClassifier classifier,
      PatternLearner learner,
      double epsilon,
      long nowMillis,
      long lateMillis) {
    this.classifier = classifier;
    this.learner = learner;
    this.epsilon = epsilon;
    this.nowMillis = nowMillis;
    this.lateMillis = lateMillis;
  }

  /** Counts an event. {@code recordMillis} is used if the event has no time of its own. */
  void add(RawEvent event, long recordMillis) {
    String service = requireNonNullElse(event.service(), SizeLimits.OTHER);
    String name = requireNonNullElse(event.logger(), requireNonNullElse(event.type(), service));
    LoggerType logger = classifier.classify(name, event.level());
    LogType type = classifier.typeOf(logger, event.type());
    Statement statement =
        learner.generalise(classifier.mask(logger, event.exception(), event.message()), 1);

    long sentAt = plausible(recordMillis, nowMillis);
    long millis = Math.min(nowMillis, plausible(KnownTimes.millis(event.time(), sentAt), sentAt));
    Map<String, EventCounts<String>> services = nowMillis - millis > lateMillis ? late : onTime;
    EventCounts<String> counts =
        services.computeIfAbsent(
            orOther(service, services, MAX_SERVICES),
            absent -> new EventCounts<>(epsilon, BytesMeaning.MESSAGE));
    String instance = requireNonNullElse(event.instance(), SizeLimits.OTHER);
    String sender = orOther(instance, counts.shares(), MAX_INSTANCES);
    String trace = requireNonNullElse(event.stackTrace(), "");
    long traceBytes = TextSize.utf8(trace);
    long bytes = TextSize.utf8(event.message()) + traceBytes;
    counts.add(sender, statement, type, 1, bytes, millis, millis);
    if (statement.exception() != null && !type.ignored()) {
      Summary summary = counts.summary();
      summary.outputs().add(statement, Output.ofTraces(traceBytes));
      summary.causes().add(statement, classifier.causeOf(StackTrace.parse(trace)), 1);
    }
  }

  /** A device without a clock logs in 1970, which would stretch the window "all" back to then. */
  private long plausible(long millis, long otherwise) {
    return millis < nowMillis - OLDEST_MILLIS ? otherwise : millis;
  }

  List<byte[]> onTime() {
    return encode(onTime);
  }

  List<byte[]> late() {
    return encode(late);
  }

  private List<byte[]> encode(Map<String, EventCounts<String>> services) {
    return services.entrySet().stream()
        .map(service -> SnapshotCodec.encode(snapshot(service.getKey(), service.getValue())))
        .toList();
  }

  private Snapshot snapshot(String service, EventCounts<String> counts) {
    PrimitiveIterator.OfLong runs = LongStream.range(0, counts.shares().size()).iterator();
    return counts.snapshot(
        learner.learned(),
        (instance, share) -> {
          Source source =
              new Source(SizeLimits.name(service), SizeLimits.name(instance), runs.nextLong());
          return new Part(source, 0, 0, 1, share.fromMillis(), share.toMillis(), share.total());
        });
  }

  /** Returns the name, or "other" if the name is new and the map is full. */
  private static String orOther(String name, Map<String, ?> known, int limit) {
    return known.size() < limit || known.containsKey(name) ? name : SizeLimits.OTHER;
  }
}

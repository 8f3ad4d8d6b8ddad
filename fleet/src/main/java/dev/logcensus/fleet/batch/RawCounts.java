package dev.logcensus.fleet.batch;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.raw.RawEvent;
import dev.logcensus.fleet.raw.Times;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.TextSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The raw events of one batch, summarized by service. */
final class RawCounts {
  private static final int MAX_SERVICES = 1024;
  private static final int MAX_INSTANCES = 1024;

  /** What one instance sent. */
  private static final class Sent {
    Figures total = Figures.ZERO;
    long fromMillis = Long.MAX_VALUE;
    long toMillis;
  }

  private record Service(Summary summary, Map<String, Sent> byInstance) {}

  private record Origin(String logger, Level level) {}

  private record Classified(String logger, LogType type) {}

  private final Rules rules;
  private final TemplateMiner deriver;
  private final long nowMillis;
  private final long lateMillis;
  private final Times times = new Times();
  private final Map<Origin, Classified> origins = new HashMap<>();
  private final Map<String, Service> onTime = new HashMap<>();
  private final Map<String, Service> late = new HashMap<>();

  RawCounts(Rules rules, TemplateMiner deriver, long nowMillis, long lateMillis) {
    this.rules = rules;
    this.deriver = deriver;
    this.nowMillis = nowMillis;
    this.lateMillis = lateMillis;
  }

  /** {@code recordMillis} stands in for a time that the event lacks. */
  void add(RawEvent event, long recordMillis) {
    String service = requireNonNullElse(event.service(), SizeLimits.OTHER);
    String logger = requireNonNullElse(event.logger(), requireNonNullElse(event.type(), service));
    Classified byRules = origins.computeIfAbsent(new Origin(logger, event.level()), this::classify);
    LogType named = event.type() == null ? null : rules.type(event.type());
    LogType type = named == null ? byRules.type : named;
    String text = event.message();
    Statement statement =
        deriver.derive(
            byRules.logger,
            event.level(),
            event.exception() == null ? null : GeneratedNames.className(event.exception()),
            text.substring(0, Math.min(text.length(), Statement.MAX_TEXT)));

    long sentAt = recordMillis < 0 ? nowMillis : recordMillis;
    long millis = Math.min(nowMillis, times.millis(event.time(), sentAt));
    Service counts =
        entry(
            nowMillis - millis > lateMillis ? late : onTime,
            service,
            MAX_SERVICES,
            () -> new Service(new Summary(rules.epsilon(), BytesMeaning.MESSAGE), new HashMap<>()));
    String instance = requireNonNullElse(event.instance(), SizeLimits.OTHER);
    Sent sent = entry(counts.byInstance, instance, MAX_INSTANCES, Sent::new);
    long bytes = TextSize.utf8(text);
    counts.summary.add(statement, type, 1, bytes);
    if (!type.ignored()) {
      sent.total = sent.total.plus(Figures.weighted(1, bytes, type.weight()));
    }
    sent.fromMillis = Math.min(sent.fromMillis, millis);
    sent.toMillis = Math.max(sent.toMillis, millis);
  }

  List<byte[]> onTime() {
    return encode(onTime);
  }

  List<byte[]> late() {
    return encode(late);
  }

  private Classified classify(Origin origin) {
    return new Classified(
        GeneratedNames.logger(origin.logger), rules.classify(origin.logger, origin.level));
  }

  private List<byte[]> encode(Map<String, Service> services) {
    List<byte[]> snapshots = new ArrayList<>();
    services.forEach(
        (name, service) -> {
          List<Part> parts = new ArrayList<>();
          service.byInstance.forEach(
              (instance, sent) -> {
                Source source =
                    new Source(SizeLimits.name(name), SizeLimits.name(instance), parts.size());
                parts.add(new Part(source, 0, 0, 1, sent.fromMillis, sent.toMillis, sent.total));
              });
          service.summary.fold(deriver.learned());
          snapshots.add(SnapshotCodec.encode(new Snapshot(parts, service.summary)));
        });
    return snapshots;
  }

  private static <V> V entry(Map<String, V> map, String name, int limit, Supplier<V> empty) {
    V value = map.get(name);
    return value != null
        ? value
        : map.computeIfAbsent(map.size() < limit ? name : SizeLimits.OTHER, absent -> empty.get());
  }
}

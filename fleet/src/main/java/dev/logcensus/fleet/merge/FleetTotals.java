package dev.logcensus.fleet.merge;

import static java.util.Objects.requireNonNullElseGet;

import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds the totals of the whole fleet and of a bounded number of services. Not thread-safe. */
final class FleetTotals {
  private static final long SILENCE_MILLIS = Duration.ofDays(7).toMillis();

  private static final int MOST_WAITING = 10_000;

  /**
   * A service takes the place of another with so many times its events, so that none keep swapping.
   */
  private static final int MARGIN = 10;

  private final Map<String, ServiceTotals> services = new TreeMap<>();
  private final int maxServices;
  private final long run;
  private final Faults faults;

  /** The events so far of some of the services that have found no room. */
  private final Map<String, Long> waiting = new HashMap<>();

  private ServiceTotals fleet;

  FleetTotals(Settings settings, long run, long nowMillis, Faults faults) {
    this.maxServices = settings.maxServices();
    this.run = run;
    this.faults = faults;
    this.fleet = new ServiceTotals(new Source(settings.name(), "fleet", run), nowMillis, faults);
  }

  /** Adds a snapshot to the fleet and to its service, and returns the service's name. */
  String add(Snapshot snapshot, boolean isLate, long nowMillis, double epsilon) {
    List<String> names =
        snapshot.parts().stream().map(part -> part.source().service()).distinct().toList();
    String own = names.size() == 1 ? SizeLimits.name(names.get(0)) : SizeLimits.OTHER;
    String name =
        services.containsKey(own)
                || services.size() < maxServices
                || makeRoom(own, snapshot, nowMillis)
            ? own
            : SizeLimits.OTHER;
    services.computeIfAbsent(name, absent -> empty(name, nowMillis)).addToAll(snapshot, nowMillis);
    fleet.addToAll(snapshot, nowMillis);
    if (!isLate) {
      addToWindows(name, snapshot, nowMillis, epsilon);
    }
    return name;
  }

  /** Returns how many services are known to share the name "other" for lack of room. */
  int servicesWithoutRoom() {
    return waiting.size();
  }

  /**
   * Moves the smallest service into "other" if this one is far larger, as it is than a junk name.
   */
  private boolean makeRoom(String name, Snapshot snapshot, long nowMillis) {
    if (name.equals(SizeLimits.OTHER)) {
      return false;
    }
    if (waiting.size() == MOST_WAITING) {
      waiting.clear();
    }
    long events = waiting.merge(name, snapshot.summary().totals().sum().events(), Saturating::add);
    Map.Entry<String, ServiceTotals> smallest =
        services.entrySet().stream()
            .filter(service -> !service.getKey().equals(SizeLimits.OTHER))
            .min(Comparator.comparingLong(service -> service.getValue().events()))
            .orElse(null);
    if (smallest == null || events / MARGIN < Math.max(1, smallest.getValue().events())) {
      return false;
    }
    String leaving = smallest.getKey();
    Snapshot history = smallest.getValue().copy(Window.ALL, nowMillis);
    services.remove(leaving);
    services
        .computeIfAbsent(SizeLimits.OTHER, other -> empty(other, nowMillis))
        .addToAll(history, nowMillis);
    waiting.remove(name);
    waiting.put(leaving, history.summary().totals().sum().events());
    return true;
  }

  void addToWindows(String service, Snapshot snapshot, long nowMillis, double epsilon) {
    ServiceTotals serviceTotals = services.get(service);
    if (serviceTotals != null) {
      serviceTotals.addToWindows(snapshot, nowMillis, epsilon);
      fleet.addToWindows(snapshot, nowMillis, epsilon);
    }
  }

  /** Drops old data, and returns whether a service was removed after a week without input. */
  boolean expire(long nowMillis) {
    fleet.expire(nowMillis);
    services.values().forEach(serviceTotals -> serviceTotals.expire(nowMillis));
    return services
        .values()
        .removeIf(serviceTotals -> nowMillis - serviceTotals.addedAt() > SILENCE_MILLIS);
  }

  List<String> services() {
    return List.copyOf(services.keySet());
  }

  /** Returns the totals of one service, or of the whole fleet if {@code service} is null. */
  ServiceTotals of(@Nullable String service, long nowMillis) {
    return service == null
        ? fleet
        : requireNonNullElseGet(services.get(service), () -> empty(service, nowMillis));
  }

  void writeTo(WireOutput out) {
    out.bytes(fleet.encode());
    out.map(services, WireOutput::text, (to, serviceTotals) -> to.bytes(serviceTotals.encode()));
  }

  void readFrom(WireInput in) throws WireFormatException {
    fleet = ServiceTotals.resume(readSnapshot(in), faults);
    for (int left = in.count("services", Integer.MAX_VALUE); left > 0; left--) {
      services.put(in.text(), ServiceTotals.resume(readSnapshot(in), faults));
    }
  }

  static Snapshot readSnapshot(WireInput in) throws WireFormatException {
    return SnapshotCodec.decode(in.bytes("bytes of a snapshot", Integer.MAX_VALUE));
  }

  private ServiceTotals empty(String service, long nowMillis) {
    return new ServiceTotals(
        new Source(service, "fleet", run + service.hashCode()), nowMillis, faults);
  }
}

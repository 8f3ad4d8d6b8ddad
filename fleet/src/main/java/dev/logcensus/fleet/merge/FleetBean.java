package dev.logcensus.fleet.merge;

import dev.logcensus.internal.jmx.OpenTable;
import java.time.Instant;
import java.util.function.Supplier;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;
import org.weakref.jmx.Managed;

/**
 * The MBean {@code logcensus:type=Fleet}, which shows the instances that report and the input that
 * was late, duplicated or rejected.
 */
public final class FleetBean {
  static final String DESCRIPTION = "Who reports, and what did not reach the windows";

  private final Supplier<FleetState> fleetState;

  private final FleetHealth health;

  FleetBean(Supplier<FleetState> fleetState, FleetHealth health) {
    this.fleetState = fleetState;
    this.health = health;
  }

  @Managed(description = "Why the figures may miss events, or the empty string")
  public String getProblems() {
    return health.problems(fleetState.get());
  }

  @Managed(description = "When all that had been read was last stored")
  public String getLastCheckpoint() {
    return Instant.ofEpochMilli(health.checkpointMillis()).toString();
  }

  @Managed(description = "Records in Kafka that have not been read yet, as last seen")
  public long getLag() {
    return health.lag();
  }

  @Managed(description = "Records that Kafka deleted before they were read")
  public long getLostRecords() {
    return fleetState.get().lostRecords();
  }

  @Managed(description = "Instances heard from, on time, in the last five minutes")
  public int getInstances() {
    return fleetState.get().instances(null);
  }

  @Managed(description = "The same for one service, or with null for all")
  public int instancesOf(@Nullable String service) {
    return fleetState.get().instances(service);
  }

  @Managed(description = "Each service and the number of its instances that report")
  public TabularData getServices() {
    FleetState current = fleetState.get();
    return new OpenTable<String>("Service", "A service that was heard from in the last week")
        .label("service", "Its name", name -> name)
        .figure("instances", "Heard from in the last five minutes", current::instances)
        .of(current.services());
  }

  @Managed(description = "Records that went to the dead-letter topic")
  public long getDeadLetters() {
    return fleetState.get().count(FleetState.InputProblem.DEAD_LETTERS);
  }

  @Managed(description = "Snapshots that came again, and were counted once")
  public long getDuplicateSnapshots() {
    return fleetState.get().count(FleetState.InputProblem.DUPLICATE_SNAPSHOTS);
  }

  @Managed(description = "Events that count in 'all' and in the results, but in no recent window")
  public long getLateEvents() {
    return fleetState.get().count(FleetState.InputProblem.LATE_EVENTS);
  }
}

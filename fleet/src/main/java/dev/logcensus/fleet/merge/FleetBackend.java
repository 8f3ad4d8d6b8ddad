package dev.logcensus.fleet.merge;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.engine.WindowCache;
import dev.logcensus.internal.jmx.Backend;
import dev.logcensus.internal.jmx.Notifier;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.threads.DaemonThreads;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Presents one service's share of the fleet's state, or all of it, to the MBeans as if it were the
 * census of one JVM.
 */
final class FleetBackend implements Backend {

  private final Supplier<FleetState> fleetState;
  private final @Nullable String service;
  private final String rulesSource;

  private final Faults faults;
  private final Notifier notifier;
  private final WindowCache readings;

  FleetBackend(
      Supplier<FleetState> fleetState,
      @Nullable String service,
      String rulesSource,
      Faults faults) {

    this.fleetState = fleetState;
    this.service = service;
    this.rulesSource = rulesSource;
    this.faults = faults;
    this.readings =
        new WindowCache(Ticker.SYSTEM, window -> fleetState.get().read(service, window));
    this.notifier =
        new Notifier(
            Ticker.SYSTEM,
            () -> fleetState.get().effectiveRules().rules(),
            body -> DaemonThreads.create("logcensus-notifier", body),
            faults);
  }

  @Override
  public Snapshot read(Window window) {
    return readings.read(window);
  }

  @Override
  public Snapshot recent(Window window) {
    return readings.recent(window);
  }

  void expire() {
    readings.expire();
  }

  @Override
  public Rules rules() {
    return fleetState.get().effectiveRules().rules();
  }

  @Override
  public String rulesSource() {
    return rulesSource;
  }

  @Override
  public String rulesError() {
    return fleetState.get().effectiveRules().error();
  }

  @Override
  public String baselineError() {
    return "";
  }

  @Override
  public String bytesError() {
    return "";
  }

  @Override
  public String snapshotError() {
    return "";
  }

  @Override
  public void reload() {
    throw new UnsupportedOperationException("the fleet polls its rules and weights by itself");
  }

  @Override
  public boolean isEnabled() {
    return true;
  }

  @Override
  public void setEnabled(boolean enabled) {
    throw new UnsupportedOperationException("pause the fleet with: storm deactivate");
  }

  @Override
  public int instances() {
    return fleetState.get().instances(service);
  }

  @Override
  public Notifier notifier() {
    return notifier;
  }

  @Override
  public Faults faults() {
    return faults;
  }
}

package dev.logcensus.fleet.merge;

import static java.util.Objects.requireNonNull;

import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import dev.logcensus.internal.jmx.MBeanPublisher;
import dev.logcensus.internal.requests.Answers;
import dev.logcensus.internal.requests.RequestListener;
import dev.logcensus.internal.threads.Worker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.management.MBeanServer;

/**
 * Publishes the census MBeans of the fleet: under the usual names for the whole fleet, and once
 * more for each service. It gives the same to a command line that names this JVM by its pid.
 */
public final class FleetMBeans implements AutoCloseable {
  private record Published(FleetBackend view, MBeanPublisher publisher) {}

  private final MBeanServer server;
  private final String rulesSource;
  private final Faults faults;
  private final FleetHealth health;
  private final Published fleet;
  private final Map<String, Published> services = new ConcurrentHashMap<>();
  private final Worker requests;
  private volatile FleetState fleetState;

  public FleetMBeans(
      MBeanServer server, Settings settings, FleetState first, FleetHealth health, Faults faults) {
    this.health = health;
    this.server = server;
    this.faults = faults;
    this.fleetState = first;
    this.rulesSource =
        (settings.rules().isEmpty() ? "no file" : settings.rules())
            + (settings.hasDatabase() ? ", and the weights table" : "");
    FleetBackend view = new FleetBackend(() -> fleetState, null, rulesSource, faults);
    this.fleet =
        new Published(
            view, MBeanPublisher.publishSum(server, view, () -> health.samples(fleetState)));
    fleet.publisher.add("Fleet", new FleetBean(() -> fleetState, health), FleetBean.DESCRIPTION);
    requests =
        new Worker(new RequestListener(Ticker.SYSTEM)::poll, Answers.encoded(this::answer), faults);
    requests.start();
  }

  /** Shows this state from now on, and updates the MBeans to match its services and types. */
  public void show(FleetState current) {
    fleetState = current;
    List<String> names = current.services();
    for (String name : List.copyOf(services.keySet())) {
      if (!names.contains(name)) {
        requireNonNull(services.remove(name)).publisher.close();
      }
    }
    names.forEach(name -> refresh(services.computeIfAbsent(name, this::publish)));
    refresh(fleet);
    fleet.view.notifier().rulesRead(fleet.view.rulesError());
  }

  @Override
  public void close() {
    requests.stop();
    services.values().forEach(service -> service.publisher.close());
    fleet.publisher.close();
  }

  private Reply answer(Request request) {
    Published asked = request.service().isEmpty() ? fleet : services.get(request.service());
    if (request.operation() == Request.Operation.FLEET) {
      String instances = String.valueOf(asked == null ? 0 : asked.view.instances());
      return new Reply(
          Stream.concat(
                  Stream.of(instances, health.problems(fleetState)),
                  services.keySet().stream().sorted())
              .toList(),
          null);
    }
    return asked == null
        ? Reply.refused("that service no longer reports")
        : new Answers(asked.view, asked.view::bytesError, asked.view::control).to(request);
  }

  private Published publish(String service) {
    FleetBackend view = new FleetBackend(() -> fleetState, service, rulesSource, faults);
    return new Published(view, MBeanPublisher.publishService(server, view, service));
  }

  private static void refresh(Published published) {
    published.publisher.followRules();
    published.view.expire();
  }
}

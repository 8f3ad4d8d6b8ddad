package dev.logcensus.internal.readers;

import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.destination.Destinations;
import dev.logcensus.internal.destination.Envelope;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a look at a logging configuration has found.
 *
 * @param notAdditive the loggers that keep their events from the appenders above them
 * @param instrumentation that of OpenTelemetry's agent for the framework
 */
public record Outlets(
    List<Outlet> all,
    List<String> notAdditive,
    OpenTelemetryAgent.Instrumentation instrumentation) {

  /**
   * Describes the destination of each outlet, and returns the routes to them.
   *
   * @param isObserved whether we would see the appender's layout being called
   */
  public Routes routes(Predicate<Outlet> isObserved, Destinations destinations) {
    Map<Destination, Destination.Nature> natures = new HashMap<>();
    for (Outlet outlet : all) {
      var nature =
          new Destination.Nature(
              outlet.appender().getClass().getName(),
              Envelopes.of(outlet.appender()),
              outlet.hasLayout(),
              outlet.isWriter() && isObserved.test(outlet));
      // An appender that makes others comes before them, and they share its destination.
      natures.merge(
          destinations.named(outlet.name()), nature, (maker, made) -> made.isSeen() ? maker : made);
    }
    List<Routes.Route> routes = new ArrayList<>();
    if (OpenTelemetryAgent.exports(instrumentation)) {
      Destination exporter = destinations.named(OpenTelemetryAgent.NAME);
      Envelope envelope = OpenTelemetryAgent.envelopeOf(instrumentation);
      natures.put(exporter, new Destination.Nature(exporter.name, envelope, false, false));
      routes.add(new Routes.Route(exporter, "", List.of(), Outlet.ALL_LEVELS));
    }
    natures.forEach(Destination::describe);
    for (Outlet outlet : all) {
      Destination destination = destinations.named(outlet.name());
      if (destination.hasEstimates() && outlet.levels() != 0) {
        routes.add(new Routes.Route(destination, outlet.logger(), cutOff(outlet), outlet.levels()));
      }
    }
    if (natures.values().stream().anyMatch(it -> it.envelope().format() == Envelope.Format.OTLP)) {
      OpenTelemetrySpans.look();
    }
    return new Routes(routes, Set.copyOf(natures.keySet()), !natures.isEmpty());
  }

  public Outlets plus(List<Outlet> more) {
    return new Outlets(
        Stream.concat(all.stream(), more.stream()).toList(), notAdditive, instrumentation);
  }

  private List<String> cutOff(Outlet outlet) {
    return notAdditive.stream()
        .filter(name -> !name.equals(outlet.logger()) && Routes.isAtOrBelow(name, outlet.logger()))
        .toList();
  }
}

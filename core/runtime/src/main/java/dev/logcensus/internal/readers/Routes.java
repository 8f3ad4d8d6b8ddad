package dev.logcensus.internal.readers;

import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.statement.Level;
import java.util.List;
import java.util.Set;

/**
 * Says which events of a logging configuration go to destinations whose bytes may have to be
 * estimated. A measured one needs no route, since it reports its own writes. Routes hold no object
 * of the application's, and none of its filters is ever run for them.
 */
public final class Routes {
  /** For a configuration that has not been looked at yet. */
  public static final Routes UNKNOWN = new Routes(List.of(), Set.of(), true);

  /** {@code cutOff} are the loggers below its own that are not additive. */
  record Route(Destination destination, String logger, List<String> cutOff, int levels) {
    boolean takes(String name, Level level) {
      boolean takes = (levels & 1 << level.ordinal()) != 0 && isAtOrBelow(name, logger);
      for (int i = 0; takes && i < cutOff.size(); i++) {
        takes = !isAtOrBelow(name, cutOff.get(i));
      }
      return takes;
    }
  }

  final Route[] routes;

  /** If false, nothing could notice that we format a message to learn its size. */
  final boolean hasAppenders;

  private final Set<Destination> destinations;
  private final boolean estimateNothing;

  Routes(List<Route> routes, Set<Destination> destinations, boolean hasAppenders) {
    this.routes = routes.toArray(new Route[0]);
    this.destinations = destinations;
    this.hasAppenders = hasAppenders;
    this.estimateNothing = routes.isEmpty() && !destinations.isEmpty();
  }

  /** Whether an event's size is simply that of its measured writes. */
  boolean estimateNothing() {
    return estimateNothing;
  }

  /** Returns all destinations of the configuration, also the measured ones. */
  public Set<Destination> destinations() {
    return destinations;
  }

  static boolean isAtOrBelow(String name, String ancestor) {
    return ancestor.isEmpty()
        || (name.startsWith(ancestor)
            && (name.length() == ancestor.length()
                || ".$".indexOf(name.charAt(ancestor.length())) >= 0));
  }
}

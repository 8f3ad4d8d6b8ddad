package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import dev.logcensus.internal.exchange.Request.Operation;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.wire.WireFormatException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the censuses of one running JVM. A JVM has several if several of its applications bring
 * one.
 */
public final class JvmInput implements Input {
  private final String name;
  private final CensusConnection connection;
  private long hookedAtMillis;
  private String service = "";
  private boolean isFleet;
  private List<String> services = List.of();

  JvmInput(String name, CensusConnection connection) {
    this.name = name;
    this.connection = connection;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Snapshot read(Window window) {
    List<Snapshot> snapshots =
        askEach(Operation.SNAPSHOT, window.label()).stream()
            .map(reply -> sinceHooked(decode(reply)))
            .toList();
    if (snapshots.size() == 1) {
      return snapshots.get(0);
    }
    Merger sum = new Merger();
    snapshots.forEach(sum::add);
    return sum.snapshot();
  }

  /** Returns what each census makes of such an event. */
  public List<String> explain(String logger, Level level) {
    return texts(askEach(Operation.EXPLAIN, logger, level.name()));
  }

  /**
   * Runs an operation that acts on statements, and returns the texts that the censuses answer. One
   * that refuses, as it will for another's statement, matters only if all do.
   */
  List<String> control(Operation operation, String... arguments) {
    List<Reply> replies = ask(operation, arguments);
    if (replies.stream().allMatch(reply -> reply.refusal() != null)) {
      requireAccepted(replies);
    }
    return texts(replies);
  }

  @Override
  public void close() {
    connection.close();
  }

  /**
   * Sets when the agent's hooks took effect. The census started earlier, and that idle time would
   * dilute the first rates.
   */
  void hookedAt(long wallMillis) {
    hookedAtMillis = wallMillis;
  }

  /** Returns whether a census runs, and says what would make its figures mislead. */
  boolean checkCensuses() {
    List<Reply> states =
        requireAccepted(connection.ask(new Request(Operation.STATE, service, List.of())));
    for (Reply reply : states) {
      List<String> state = reply.texts();
      if (!state.get(0).isEmpty()) {
        Console.note("%s keeps its last good rules: %s".formatted(name, state.get(0)));
      }
      if (!state.get(1).isEmpty()) {
        Console.note("in the rules of %s, %s".formatted(name, state.get(1)));
      }
      if (!Boolean.parseBoolean(state.get(2))) {
        Console.note(
            "nothing is being counted in %s: its census is stopped, or its attribute Enabled is false."
                .formatted(name));
      }
    }
    return !states.isEmpty();
  }

  /** Like {@link #checkCensuses}, but fails if no census runs. */
  JvmInput checked() {
    if (!checkCensuses()) {
      close();
      throw CommandFailure.input(
          "no census runs in %s. Start one on its machine with: logcensus top <pid>"
              .formatted(name));
    }
    return this;
  }

  /** Narrows a fleet to one of its services, unless that is null, and says who reports. */
  JvmInput ofService(@Nullable String wanted) {
    service = Objects.requireNonNullElse(wanted, "");
    List<String> fleet = texts(ask(Operation.FLEET));
    isFleet = !fleet.isEmpty();
    services = fleet.stream().skip(2).toList();
    String choice = services.isEmpty() ? "none" : Printable.of(String.join(", ", services));
    if (wanted != null && !services.contains(wanted)) {
      close();
      throw CommandFailure.input(
          "%s has no service '%s'. It has: %s".formatted(name, wanted, choice));
    }
    if (!services.isEmpty()) {
      Console.note(
          "instances reporting: %s. Services, for --service: %s".formatted(fleet.get(0), choice));
    }
    if (isFleet && !fleet.get(1).isEmpty()) {
      Console.note("the fleet is not working as it should. " + fleet.get(1));
    }
    return this;
  }

  /** Whether this is the sum of a fleet, in which no limit can be set. */
  boolean isFleet() {
    return isFleet;
  }

  /** Returns the events of a statement in each service of a whole fleet that has any. */
  Map<String, Long> eventsByService(Window window, long statementId) {
    Map<String, Long> events = new TreeMap<>();
    for (String each : service.isEmpty() ? services : List.<String>of()) {
      for (Reply reply :
          connection.ask(new Request(Operation.SNAPSHOT, each, List.of(window.label())))) {
        if (reply.refusal() == null) {
          Summary summary = decode(reply).summary();
          summary.rows().stream()
              .filter(row -> row.statement().id() == summary.currentId(statementId))
              .forEach(row -> events.put(each, row.counted().events()));
        }
      }
    }
    return events;
  }

  private List<Reply> askEach(Operation operation, String... arguments) {
    return requireAccepted(ask(operation, arguments));
  }

  private List<Reply> ask(Operation operation, String... arguments) {
    List<Reply> replies = connection.ask(new Request(operation, service, List.of(arguments)));
    if (replies.isEmpty()) {
      throw CommandFailure.input(
          "the census of %s has stopped: it was detached, or its application was undeployed."
              .formatted(name));
    }
    return replies;
  }

  private List<Reply> requireAccepted(List<Reply> replies) {
    for (Reply reply : replies) {
      if (reply.refusal() != null) {
        throw CommandFailure.input("%s refuses: %s.".formatted(name, reply.refusal()));
      }
    }
    return replies;
  }

  private static List<String> texts(List<Reply> replies) {
    return replies.stream().flatMap(reply -> reply.texts().stream()).toList();
  }

  private Snapshot sinceHooked(Snapshot snapshot) {
    List<Part> parts =
        snapshot.parts().stream()
            .map(part -> part.withFromMillis(Math.max(part.fromMillis(), hookedAtMillis)))
            .toList();
    return new Snapshot(parts, snapshot.summary());
  }

  private Snapshot decode(Reply reply) {
    try {
      return SnapshotCodec.decode(reply.bytes());
    } catch (WireFormatException | IllegalArgumentException e) {
      throw CommandFailure.input(
          "cannot read the snapshot of %s: %s".formatted(name, e.getMessage()));
    }
  }
}

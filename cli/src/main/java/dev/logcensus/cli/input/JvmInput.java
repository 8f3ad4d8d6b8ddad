package dev.logcensus.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.report.ControlAnswer;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.wire.WireFormatException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanException;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.remote.JMXConnector;
import org.jspecify.annotations.Nullable;

/**
 * Reads the censuses of one running JVM over JMX. A JVM has several if several of its applications
 * bring one.
 */
public final class JvmInput implements Input {
  private static final String LIVE_SNAPSHOT = "liveSnapshot";

  /** A census registers its MBeans within half a second of the creation of the MBean server. */
  static final Duration REGISTRATION = Duration.ofMillis(700);

  private static final Duration POLL = Duration.ofMillis(25);

  private final String name;
  private final JmxConnection connection;
  private @Nullable Function<String, byte[]> withoutJmx;
  private long hookedAtMillis;
  private @Nullable String service;

  JvmInput(String name, JMXConnector connector, CallTimeout timeout) {
    this.name = name;
    this.connection = new JmxConnection(name, connector, timeout);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Snapshot read(Window window) {
    List<Snapshot> snapshots =
        encodedSnapshots(window).stream()
            .map(bytes -> sinceHooked(decode((byte[]) bytes)))
            .toList();
    if (snapshots.size() == 1) {
      return snapshots.get(0);
    }
    Merger sum = new Merger();
    snapshots.forEach(sum::add);
    return sum.snapshot();
  }

  /** Returns the result of this operation from each census. */
  public List<Object> invokeEach(String operation, String... arguments) {
    String[] types =
        Collections.nCopies(arguments.length, String.class.getName()).toArray(String[]::new);
    List<Object> results = new ArrayList<>();
    for (ObjectName census : censuses()) {
      results.add(
          connection.call(() -> connection.server().invoke(census, operation, arguments, types)));
    }
    if (results.isEmpty()) {
      throw connection.censusGone();
    }
    return results;
  }

  /**
   * Runs an operation that acts on statements, and returns the texts that the censuses answer. One
   * that refuses, as it will for another's statement, matters only if all do.
   */
  List<String> control(String operation, Object... arguments) {
    if (!connection.wasDenied() || withoutJmx == null) {
      try {
        return controlThroughJmx(operation, arguments);
      } catch (CommandFailure failure) {
        rethrowUnlessAgentCanAnswer(failure);
      }
    }
    String words =
        Stream.of(arguments)
            .map(it -> " " + URLEncoder.encode(it.toString(), UTF_8))
            .collect(Collectors.joining());
    ControlAnswer answer =
        ControlAnswer.decode(
            Objects.requireNonNull(withoutJmx).apply("control=" + operation + words));
    if (answer.refusal() != null) {
      throw refusal(answer.refusal());
    }
    return answer.texts();
  }

  private List<String> controlThroughJmx(String operation, Object[] arguments) {
    if (!hasOperation(operation)) {
      throw CommandFailure.input(
          "the census of %s is of an older release, which has no '%s'.".formatted(name, operation));
    }
    String[] types =
        Stream.of(arguments)
            .map(argument -> argument instanceof Integer ? "int" : String.class.getName())
            .toArray(String[]::new);
    List<ObjectName> censuses = censuses();
    List<String> texts = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (ObjectName census : censuses) {
      connection.call(
          () -> {
            try {
              Object result = connection.server().invoke(census, operation, arguments, types);
              return texts.addAll(
                  result instanceof String[] several ? List.of(several) : List.of((String) result));
            } catch (RuntimeMBeanException | MBeanException refused) {
              return refusals.add(CommandFailure.reason(refused));
            }
          });
    }
    if (refusals.size() == censuses.size()) {
      throw censuses.isEmpty() ? connection.censusGone() : refusal(refusals.get(0));
    }
    return texts;
  }

  private CommandFailure refusal(String reason) {
    return CommandFailure.input("%s refuses: %s.".formatted(name, reason));
  }

  @Override
  public void close() {
    connection.close();
  }

  /**
   * Sets a fallback for a local JVM whose MBean server denies access, as that of ActiveMQ Artemis
   * does.
   */
  void ifDeniedUse(Function<String, byte[]> agent) {
    withoutJmx = agent;
    connection.markLocal();
  }

  /**
   * Sets when the agent's hooks took effect. The census started earlier, and that idle time would
   * dilute the first rates.
   */
  void hookedAt(long wallMillis) {
    hookedAtMillis = wallMillis;
  }

  boolean hasCensus() {
    return !censuses().isEmpty();
  }

  /** Returns when this many censuses are registered, or the time is up. */
  void awaitCensuses(IntSupplier count, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (censuses().size() < count.getAsInt() && System.nanoTime() - deadline < 0) {
      CallTimeout.pause(POLL);
    }
  }

  /** Fails if no census runs, and says what would make its figures mislead. */
  JvmInput checked() {
    List<ObjectName> censuses = censuses();
    if (censuses.isEmpty()) {
      close();
      throw CommandFailure.input(
          "no census runs in %s. Start one on its machine with: logcensus top <pid>"
              .formatted(name));
    }
    try {
      censuses.forEach(this::noteProblems);
    } catch (CommandFailure failure) {
      rethrowUnlessAgentCanAnswer(failure);
    }
    return this;
  }

  private void noteProblems(ObjectName census) {
    Object error = connection.call(() -> connection.server().getAttribute(census, "RulesError"));
    if (!"".equals(error)) {
      Console.note("the rules file of %s is not in force: %s".formatted(name, error));
    }
    // Unlike getAttribute, this passes over an attribute that an earlier release lacks.
    for (Attribute problem :
        connection
            .call(() -> connection.server().getAttributes(census, new String[] {"BytesError"}))
            .asList()) {
      if (!"".equals(problem.getValue())) {
        Console.note("in the rules of %s, %s".formatted(name, problem.getValue()));
      }
    }
    if (!(Boolean) connection.call(() -> connection.server().getAttribute(census, "Enabled"))) {
      Console.note("nothing is being counted: the attribute Enabled of " + census + " is false.");
    }
  }

  private List<Object> encodedSnapshots(Window window) {
    if (!connection.wasDenied() || withoutJmx == null) {
      try {
        return invokeEach(hasOperation(LIVE_SNAPSHOT) ? LIVE_SNAPSHOT : "snapshot", window.label());
      } catch (CommandFailure failure) {
        rethrowUnlessAgentCanAnswer(failure);
      }
    }
    return List.of(Objects.requireNonNull(withoutJmx).apply("snapshot=" + window.label()));
  }

  /** The other JVM may run another release than this command. */
  private boolean hasOperation(String operation) {
    return censuses().stream()
        .allMatch(
            census ->
                Arrays.stream(
                        connection
                            .call(() -> connection.server().getMBeanInfo(census))
                            .getOperations())
                    .anyMatch(offered -> offered.getName().equals(operation)));
  }

  private void rethrowUnlessAgentCanAnswer(CommandFailure failure) {
    if (!connection.wasDenied() || withoutJmx == null) {
      throw failure;
    }
  }

  /** Narrows a fleet to one of its services, unless that is null, and says who reports. */
  JvmInput ofService(@Nullable String wanted) {
    service = wanted;
    List<String> services =
        allCensuses().stream().map(JvmInput::serviceOf).filter(Objects::nonNull).toList();
    String choice = services.isEmpty() ? "none" : Printable.of(String.join(", ", services));
    if (wanted != null && !services.contains(wanted)) {
      close();
      throw CommandFailure.input(
          "%s has no service '%s'. It has: %s".formatted(name, wanted, choice));
    }
    if (!services.isEmpty()) {
      ObjectName fleet = connection.call(() -> new ObjectName("logcensus:type=Fleet"));
      Object instances =
          connection.call(
              () ->
                  connection
                      .server()
                      .invoke(
                          fleet,
                          "instancesOf",
                          new Object[] {wanted},
                          new String[] {String.class.getName()}));
      Console.note(
          "instances reporting: %s. Services, for --service: %s".formatted(instances, choice));
    }
    return this;
  }

  /** A fleet's services are already in its sum, which has no such key. */
  private List<ObjectName> censuses() {
    return allCensuses().stream().filter(it -> Objects.equals(serviceOf(it), service)).toList();
  }

  private static @Nullable String serviceOf(ObjectName census) {
    String value = census.getKeyProperty("service");
    return value != null && value.startsWith("\"") ? ObjectName.unquote(value) : value;
  }

  private List<ObjectName> allCensuses() {
    return connection
        .call(() -> connection.server().queryNames(new ObjectName("logcensus:type=Census,*"), null))
        .stream()
        .sorted()
        .toList();
  }

  private Snapshot sinceHooked(Snapshot snapshot) {
    List<Part> parts =
        snapshot.parts().stream()
            .map(part -> part.withFromMillis(Math.max(part.fromMillis(), hookedAtMillis)))
            .toList();
    return new Snapshot(parts, snapshot.summary());
  }

  private Snapshot decode(byte[] bytes) {
    try {
      return SnapshotCodec.decode(bytes);
    } catch (WireFormatException e) {
      throw CommandFailure.input(
          "cannot read the snapshot of %s: %s".formatted(name, e.getMessage()));
    }
  }
}

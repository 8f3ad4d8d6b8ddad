package dev.logcensus.cli.input;

import static java.util.stream.Collectors.joining;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import dev.logcensus.internal.exchange.Request.Operation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanException;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.remote.JMXConnector;

/** Turns requests into calls of the MBeans of a JVM, each with a time limit. */
final class JmxConnection implements CensusConnection {
  /** A census registers its MBeans within half a second of the creation of the MBean server. */
  private static final Duration REGISTRATION = Duration.ofMillis(700);

  private static final String TEXT = String.class.getName();

  private final String name;
  private final JMXConnector connector;
  private final CallTimeout timeout;
  private boolean answers = true;

  JmxConnection(String name, JMXConnector connector, CallTimeout timeout) {
    this.name = name;
    this.connector = connector;
    this.timeout = timeout;
  }

  @Override
  public List<Reply> ask(Request request) {
    return call(
        () -> {
          boolean unused = CallTimeout.poll(REGISTRATION, () -> !censuses().isEmpty());
          List<ObjectName> censuses = censuses();
          if (censuses.isEmpty() && isStormWorker()) {
            throw CommandFailure.input(
                name
                    + " is a Storm worker without a census. Of a fleet, only the worker that runs the bolt 'merge' has one, once it has reached Kafka. Storm's UI shows which that is.");
          }
          if (request.operation() == Operation.FLEET) {
            return List.of(fleet(censuses, request.service()));
          }
          List<Reply> replies = new ArrayList<>();
          for (ObjectName census : censuses) {
            try {
              // A fleet's services are already in its sum, which names no service.
              if (serviceOf(census).equals(request.service())) {
                replies.add(
                    request.operation() == Operation.STATE
                        ? state(census)
                        : invoke(census, request));
              }
            } catch (RuntimeMBeanException | MBeanException refused) {
              replies.add(Reply.refused(CommandFailure.reason(refused)));
            } catch (InstanceNotFoundException stopped) {
              // It is no longer one of the JVM's censuses.
            }
          }
          return replies;
        });
  }

  /** Frees the connection's thread in the other JVM, if that still listens. */
  @Override
  public void close() {
    try {
      if (answers) {
        call(
            () -> {
              connector.close();
              return true;
            });
      }
    } catch (CommandFailure goneAlready) {
      // The command has its answer.
    }
  }

  private Reply invoke(ObjectName census, Request request) throws IOException, JMException {
    Operation operation = request.operation();
    Object[] arguments = request.arguments().toArray();
    String[] types = Collections.nCopies(arguments.length, TEXT).toArray(String[]::new);
    for (int i = 1; operation == Operation.TAIL && i < arguments.length; i++) {
      arguments[i] = Integer.valueOf(request.argument(i));
      types[i] = "int";
    }
    String method =
        operation == Operation.SNAPSHOT
            ? "liveSnapshot"
            : operation.name().toLowerCase(Locale.ROOT);
    Object result = server().invoke(census, method, arguments, types);
    return result instanceof byte[] bytes
        ? Reply.ofBytes(bytes)
        : result instanceof String[] several ? Reply.of(several) : Reply.of((String) result);
  }

  /** Unlike getAttribute, getAttributes passes over an attribute that another release lacks. */
  private Reply state(ObjectName census) throws IOException, JMException {
    Map<String, String> values = new HashMap<>();
    server()
        .getAttributes(census, new String[] {"RulesError", "BytesError", "Enabled"})
        .asList()
        .forEach(it -> values.put(it.getName(), String.valueOf(it.getValue())));
    return Reply.of(
        values.getOrDefault("RulesError", ""),
        values.getOrDefault("BytesError", ""),
        values.getOrDefault("Enabled", "true"));
  }

  /** The parts of the reply are the instances, the problems, and then the services. */
  private Reply fleet(List<ObjectName> censuses, String service) throws IOException, JMException {
    ObjectName fleet = new ObjectName("logcensus:type=Fleet");
    if (!server().isRegistered(fleet)) {
      return Reply.of();
    }
    Object[] arguments = {service.isEmpty() ? null : service};
    List<String> texts = new ArrayList<>();
    texts.add(server().invoke(fleet, "instancesOf", arguments, new String[] {TEXT}).toString());
    texts.add(
        server().getAttributes(fleet, new String[] {"Problems"}).asList().stream()
            .map(it -> it.getValue().toString())
            .collect(joining()));
    censuses.stream().map(JmxConnection::serviceOf).filter(it -> !it.isEmpty()).forEach(texts::add);
    return new Reply(texts, null);
  }

  private boolean isStormWorker() throws IOException, JMException {
    Object options =
        server().getAttribute(new ObjectName("java.lang:type=Runtime"), "InputArguments");
    return options instanceof String[] all
        && Stream.of(all).anyMatch(it -> it.startsWith("-Dstorm.id="));
  }

  private static String serviceOf(ObjectName census) {
    String value = Objects.requireNonNullElse(census.getKeyProperty("service"), "");
    return value.startsWith("\"") ? ObjectName.unquote(value) : value;
  }

  private List<ObjectName> censuses() throws IOException {
    try {
      return server().queryNames(new ObjectName("logcensus:type=Census,*"), null).stream()
          .sorted()
          .toList();
    } catch (MalformedObjectNameException e) {
      throw new IllegalStateException(e);
    }
  }

  private MBeanServerConnection server() throws IOException {
    return connector.getMBeanServerConnection();
  }

  private <T> T call(Callable<T> call) {
    answers = false;
    T result = timeout.await(name, call, this::explain);
    answers = true;
    return result;
  }

  private CommandFailure explain(Throwable thrown) {
    if (thrown instanceof CommandFailure failure) {
      answers = true;
      return failure;
    }
    if (thrown instanceof SecurityException) {
      answers = true;
      return CommandFailure.input(
          name + " denies this user JMX operations. Give the user readwrite in its access file.");
    }
    String problem =
        thrown instanceof IOException
            ? "%s has gone away: it ended, or the connection was lost (%s)."
            : "%s could not answer: %s";
    return CommandFailure.input(problem.formatted(name, CommandFailure.reason(thrown)));
  }
}

package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import java.io.IOException;
import java.util.concurrent.Callable;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnector;

/** The JMX connection to one JVM. It limits the time of each call, and puts failures into words. */
final class JmxConnection {
  private final String name;
  private final JMXConnector connector;
  private final CallTimeout timeout;
  private boolean answers = true;
  private boolean wasDenied;
  private boolean isLocal;

  JmxConnection(String name, JMXConnector connector, CallTimeout timeout) {
    this.name = name;
    this.connector = connector;
    this.timeout = timeout;
  }

  /** A local connection has no users, so only a guard on the MBean server can deny it a call. */
  void markLocal() {
    isLocal = true;
  }

  boolean wasDenied() {
    return wasDenied;
  }

  /** Frees the connection's thread in the other JVM, if that still listens. */
  void close() {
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

  MBeanServerConnection server() throws IOException {
    return connector.getMBeanServerConnection();
  }

  /** Runs a call with the time limit. What goes wrong is thrown as a {@link CommandFailure}. */
  <T> T call(Callable<T> call) {
    answers = false;
    T result = timeout.await(name, call, this::explain);
    answers = true;
    return result;
  }

  private CommandFailure explain(Throwable thrown) {
    if (thrown instanceof InstanceNotFoundException) {
      return censusGone();
    }
    if (thrown instanceof SecurityException) {
      answers = true;
      wasDenied = true;
      return CommandFailure.input(
          !isLocal
              ? name
                  + " denies this user JMX operations. Give the user readwrite in its access file."
              : "a guard on the MBean server of "
                  + name
                  + " denies this. Allow the domain logcensus in that guard.");
    }
    String problem =
        thrown instanceof IOException
            ? "%s has gone away: it ended, or the connection was lost (%s)."
            : "%s could not answer: %s";
    return CommandFailure.input(problem.formatted(name, CommandFailure.reason(thrown)));
  }

  CommandFailure censusGone() {
    return CommandFailure.input(
        "the census of %s has stopped: it was detached, or its application was undeployed."
            .formatted(name));
  }
}

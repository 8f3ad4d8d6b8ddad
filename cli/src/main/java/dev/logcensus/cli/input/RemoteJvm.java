package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.net.MalformedURLException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.rmi.ConnectException;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Reaches a JVM through its JMX port. */
final class RemoteJvm {
  /**
   * JMX uses Java serialization, so a filter limits what the other side can make us instantiate.
   */
  private static final String JMX_TYPES =
      "java.**;javax.management.**;javax.rmi.ssl.*;javax.security.auth.**;jdk.proxy*;!*";

  private RemoteJvm() {}

  static JmxConnection connect(String target, @Nullable Path credentials, CallTimeout timeout) {
    JMXServiceURL url = url(target);
    Map<String, String[]> environment =
        Credentials.find("JMX", credentials, System.getenv())
            .map(it -> Map.of(JMXConnector.CREDENTIALS, it.userAndPassword()))
            .orElse(Map.of());
    JMXConnector connector =
        timeout.await(
            target,
            () -> connect(url, environment),
            thrown -> explain(target, !environment.isEmpty(), thrown));
    return new JmxConnection(target, connector, timeout);
  }

  @SuppressWarnings("BanJNDI") // the user names the address, and the filter admits no JNDI type
  private static JMXConnector connect(JMXServiceURL url, Map<String, ?> environment)
      throws IOException {
    if (ObjectInputFilter.Config.getSerialFilter() == null) {
      ObjectInputFilter.Config.setSerialFilter(ObjectInputFilter.Config.createFilter(JMX_TYPES));
    }
    return JMXConnectorFactory.connect(url, environment);
  }

  private static JMXServiceURL url(String target) {
    try {
      return new JMXServiceURL(
          target.startsWith(JvmConnector.JMX_URL)
              ? target
              : JvmConnector.JMX_URL + "rmi:///jndi/rmi://" + target + "/jmxrmi");
    } catch (MalformedURLException e) {
      throw CommandFailure.usage("'%s' is not a JMX URL: %s".formatted(target, e.getMessage()));
    }
  }

  private static CommandFailure explain(String target, boolean hasCredentials, Throwable thrown) {
    if (thrown instanceof SecurityException) {
      String problem = hasCredentials ? " refused the credentials. " : " asks for credentials. ";
      return CommandFailure.input(target + problem + Credentials.ways("JMX"));
    }
    return CommandFailure.input(
        "cannot connect to %s: %s. %s"
            .formatted(target, CommandFailure.reason(thrown), wayOut(thrown)));
  }

  private static String wayOut(Throwable thrown) {
    // JNDI wraps a failure at the RMI registry, so an unwrapped one comes from the second
    // connection.
    if (thrown instanceof ConnectException || thrown instanceof java.rmi.UnknownHostException) {
      return "The port answered, but named an address that does not. Through a tunnel, the JVM"
          + " needs -Djava.rmi.server.hostname=127.0.0.1 and the same number in"
          + " com.sun.management.jmxremote.port and .rmi.port.";
    }
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnknownHostException) {
        return "No host has that name.";
      }
      if (cause instanceof SSLException) {
        return "Name a trust store with -Djavax.net.ssl.trustStore in LOGCENSUS_JAVA_OPTS.";
      }
    }
    return "Check that this is the JVM's com.sun.management.jmxremote.port, or give its pid on"
        + " its own machine.";
  }
}

package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import java.net.MalformedURLException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.rmi.ConnectException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.remote.JMXServiceURL;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Reaches a JVM through its JMX port. */
final class RemoteJvm {
  private static final String URL = "service:jmx:";
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");

  private RemoteJvm() {}

  static boolean isAddress(String target) {
    return target.startsWith(URL)
        || HOST_AND_PORT.matcher(target.substring(target.lastIndexOf('@') + 1)).matches();
  }

  static JvmInput connect(String target, @Nullable Path credentials, CallTimeout timeout) {
    JMXServiceURL url = url(target);
    Map<String, String[]> environment = Credentials.find(credentials, System.getenv());
    JvmInput jvm =
        new JvmInput(
            target,
            timeout.await(
                target,
                () -> Connectors.connect(url, environment),
                thrown -> explain(target, !environment.isEmpty(), thrown)),
            timeout);
    jvm.awaitCensuses(() -> 1, JvmInput.REGISTRATION);
    return jvm;
  }

  static JMXServiceURL url(String target) {
    if (target.contains("@")) {
      throw Credentials.onCommandLine();
    }
    Matcher address = HOST_AND_PORT.matcher(target);
    boolean plain = address.matches() && Integer.parseInt(address.group(2)) <= 0xffff;
    if (!plain && !target.startsWith(URL)) {
      throw CommandFailure.usage(
          "'%s' is not a file, a folder, %s. To see the pids, run: logcensus ps"
              .formatted(target, Inputs.JVM_FORMS));
    }
    try {
      return new JMXServiceURL(plain ? URL + "rmi:///jndi/rmi://" + target + "/jmxrmi" : target);
    } catch (MalformedURLException e) {
      throw CommandFailure.usage("'%s' is not a JMX URL: %s".formatted(target, e.getMessage()));
    }
  }

  private static CommandFailure explain(String target, boolean hasCredentials, Throwable thrown) {
    if (thrown instanceof SecurityException) {
      String problem = hasCredentials ? " refused the credentials. " : " asks for credentials. ";
      return CommandFailure.input(target + problem + Credentials.WAYS);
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

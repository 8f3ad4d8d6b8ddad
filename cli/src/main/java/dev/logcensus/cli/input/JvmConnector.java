package dev.logcensus.cli.input;

import dev.logcensus.cli.attach.LocalJvm;
import dev.logcensus.cli.attach.LocalProcess;
import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Connects to running JVMs, with the options that this takes. */
public final class JvmConnector {
  static final String JMX_URL = "service:jmx:";

  private static final String WEB_URL = "(?is)https?://.*";
  private static final String URL_WITHOUT_SCHEME = "(?s)[\\w.-]+:\\d{1,5}/.*";
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");

  @Mixin private CallTimeout timeout = new CallTimeout();

  @Option(
      names = "--credentials",
      paramLabel = "FILE",
      description =
          "A file with one line: the user, a space and the password, or Bearer and a token. Default: the variables LOGCENSUS_JMX_USER and LOGCENSUS_JMX_PASSWORD, or for an actuator URL LOGCENSUS_HTTP_USER and LOGCENSUS_HTTP_PASSWORD.")
  private @Nullable Path credentials;

  /**
   * These options exist only so that the parser's error for an unknown option does not repeat the
   * secret.
   */
  @Option(
      names = {"--user", "--username", "--password", "-u", "-p"},
      hidden = true)
  void refuse(List<String> secrets) {
    if (!secrets.isEmpty()) {
      throw Credentials.onCommandLine();
    }
  }

  /** Whether this has the form of a JVM's pid or address. */
  static boolean isJvm(String target) {
    return LocalProcess.isPid(target)
        || target.matches(WEB_URL)
        || target.matches(URL_WITHOUT_SCHEME)
        || target.startsWith(JMX_URL)
        || HOST_AND_PORT.matcher(target.substring(target.lastIndexOf('@') + 1)).matches();
  }

  /** Opens a JVM in which a census runs. */
  public JvmInput open(String target) {
    if (LocalProcess.isPid(target)) {
      LocalJvm local = new LocalJvm(target, timeout);
      return new JvmInput(local.name(), local::ask).checked();
    }
    if (target.matches(URL_WITHOUT_SCHEME)) {
      throw CommandFailure.usage("an actuator URL begins with http:// or https://.");
    }
    return new JvmInput(
            target,
            target.matches(WEB_URL)
                ? new ActuatorConnection(target, credentials, timeout)
                : jmx(target))
        .checked();
  }

  CallTimeout timeout() {
    return timeout;
  }

  /**
   * The checks are here, since the class that connects cannot be loaded on a runtime without JMX.
   */
  private CensusConnection jmx(String target) {
    if (target.contains("@")) {
      throw Credentials.onCommandLine();
    }
    Matcher address = HOST_AND_PORT.matcher(target);
    if (!target.startsWith(JMX_URL)
        && !(address.matches() && Integer.parseInt(address.group(2)) <= 0xffff)) {
      throw CommandFailure.usage(
          "'%s' is not a file, a folder, %s. To see the pids, run: logcensus ps"
              .formatted(target, Inputs.JVM_FORMS));
    }
    if (ModuleLayer.boot().findModule("java.management.rmi").isEmpty()) {
      throw CommandFailure.input(
          "this Java runtime lacks the module java.management.rmi, which a JMX port takes. Use a full JRE, or give a pid or an actuator URL.");
    }
    return RemoteJvm.connect(target, credentials, timeout);
  }
}

package dev.logcensus.cli.input;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Connects to running JVMs, with the options that this takes. */
public final class JvmConnector {
  @Mixin private CallTimeout timeout = new CallTimeout();

  @Option(
      names = "--credentials",
      paramLabel = "FILE",
      description =
          "A file with one line, the JMX user and password with a space between. Default: the variables LOGCENSUS_JMX_USER and LOGCENSUS_JMX_PASSWORD.")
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

  /** Opens a JVM in which a census runs. */
  public JvmInput open(String target) {
    if (LocalProcess.isPid(target)) {
      try (LocalJvm local = LocalJvm.attach(target, timeout)) {
        return local.connect().checked();
      }
    }
    return RemoteJvm.connect(target, credentials, timeout).checked();
  }

  CallTimeout timeout() {
    return timeout;
  }
}

package dev.logcensus.internal.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Source;
import java.util.SplittableRandom;

/** The names under which this JVM's snapshots go. Asks no name service, which could hang. */
final class ProcessIdentity {
  private final long run = new SplittableRandom().nextLong() ^ ProcessHandle.current().pid();

  Source source(Rules rules) {
    return new Source(
        requireNonNullElseGet(
            rules.service(), () -> program(System.getProperty("sun.java.command", "java"))),
        requireNonNullElseGet(rules.instance(), ProcessIdentity::process),
        run);
  }

  /**
   * The main class or jar: without the arguments, which may be secret, and without folder or
   * version, so that a deploy does not make it another service.
   */
  static String program(String command) {
    String launched = command.strip().split(" ", 2)[0];
    return launched
        .substring(Math.max(launched.lastIndexOf('/'), launched.lastIndexOf('\\')) + 1)
        .replaceFirst("([-_]v?\\d.*)?\\.[jw]ar$", "");
  }

  private static String process() {
    String host =
        requireNonNullElse(
            System.getenv("HOSTNAME"),
            requireNonNullElse(System.getenv("COMPUTERNAME"), "localhost"));
    return ProcessHandle.current().pid() + "@" + host;
  }
}

package dev.logcensus;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.logcensus.rules.Rules;
import dev.logcensus.snapshot.Source;
import java.util.SplittableRandom;

/** The names under which this JVM's snapshots go. Asks no name service, which could hang. */
final class Identity {
  private final long run = new SplittableRandom().nextLong() ^ ProcessHandle.current().pid();

  Source source(Rules rules) {
    return new Source(
        requireNonNullElseGet(rules.service(), Identity::program),
        requireNonNullElseGet(rules.instance(), Identity::process),
        run);
  }

  /** The main class or jar, without its folder and without the arguments, which may be secret. */
  private static String program() {
    String launched = System.getProperty("sun.java.command", "java").strip().split(" ", 2)[0];
    return launched.substring(Math.max(launched.lastIndexOf('/'), launched.lastIndexOf('\\')) + 1);
  }

  private static String process() {
    String host =
        requireNonNullElse(
            System.getenv("HOSTNAME"),
            requireNonNullElse(System.getenv("COMPUTERNAME"), "localhost"));
    return ProcessHandle.current().pid() + "@" + host;
  }
}

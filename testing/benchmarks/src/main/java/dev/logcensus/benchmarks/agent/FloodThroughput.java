package dev.logcensus.benchmarks.agent;

import com.google.gson.JsonParser;
import dev.logcensus.programs.Launch;
import dev.logcensus.programs.Program;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Measures the requests a second of a Spring Boot service whose pool has failed, so that each
 * request logs a stack trace, without and with a limit. The two take turns in one JVM. It also
 * times the commands that stop that flood, and the flood of a Kafka client with a wrong address.
 */
public final class FloodThroughput {
  private static final String CLI = "cli/target/logcensus.jar";
  private static final int ROUNDS = 3;

  private FloodThroughput() {}

  /** The arguments are a folder for the log, and the seconds of each measurement. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    int seconds = Integer.parseInt(arguments[1]);
    Path folder = Path.of(arguments[0]);
    Launch kafka = Program.KAFKA.in(Files.createDirectory(folder.resolve("kafka"))).level("INFO");
    try (Child client = kafka.startIncident()) {
      stopFlood("Kafka client", Long.toString(client.pid()));
    }
    Launch launch = Program.BOOT.in(folder).level("INFO").option("-XX:TieredStopAtLevel=4");
    try (Child service = launch.startIncident()) {
      String pid = Long.toString(service.pid());
      String id = stopFlood("Spring Boot", pid);
      cli("limit", pid, id, "--off");
      TimeUnit.SECONDS.sleep(6L * seconds);
      for (int round = 1; round <= ROUNDS; round++) {
        measure("round " + round + ", no limit", launch, service, seconds);
        cli("limit", pid, id, "--rate", "1/s");
        measure("round " + round + ", limited ", launch, service, seconds);
        cli("limit", pid, id, "--off");
      }
    }
  }

  /** Times the three commands on a JVM with nothing installed, and returns the flood's id. */
  private static String stopFlood(String program, String pid) {
    long start = System.nanoTime();
    String report = cli("top", pid, "--json", "--by", "bytes");
    String id =
        CensusProbe.rows(JsonParser.parseString(report).getAsJsonObject())
            .get(0)
            .get("id")
            .getAsString();
    cli("tail", pid, id, "-n", "1");
    cli("limit", pid, id, "--rate", "1/s");
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    System.out.printf(Locale.ROOT, "%s: top, tail and limit take %.1f s%n", program, seconds);
    return id;
  }

  private static void measure(String label, Launch launch, Child service, int seconds)
      throws IOException, InterruptedException {
    long before = Launch.loggedAt(service, "before " + label);
    long bytes = Files.size(launch.log());
    long start = System.nanoTime();
    TimeUnit.SECONDS.sleep(seconds);
    long requests = Launch.loggedAt(service, "after " + label) - before;
    double elapsed = (double) (System.nanoTime() - start) / 1e9;
    System.out.printf(
        Locale.ROOT,
        "%s: %6.0f requests a second, %8.0f kB of log a second%n",
        label,
        (double) requests / elapsed,
        (double) (Files.size(launch.log()) - bytes) / 1e3 / elapsed);
  }

  private static String cli(String... words) {
    try (Child cli =
        Child.java(
            Jdk.current(), Stream.concat(Stream.of("-jar", CLI), Stream.of(words)).toList())) {
      return cli.awaitSuccess();
    }
  }
}

package dev.logcensus.benchmarks.bill;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.programs.Launch;
import dev.logcensus.programs.Program;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the Spring Boot program while its bank fails, asks the command line for advice, pastes the
 * rules that it prints, and runs the program again. The frameworks' own remedies get the same
 * requests.
 *
 * <p>Arguments: a folder to work in, the number of requests, and the number of runs of each way.
 */
public final class BillCuts {
  private static final Path AGENT = Path.of("agent/target/logcensus-agent.jar");

  private record Run(Launch launch, LogContents log, long requestsASecond) {}

  private final Path folder;
  private final int requests;
  private final int rounds;
  private int ways;

  private BillCuts(Path folder, int requests, int rounds) {
    this.folder = folder;
    this.requests = requests;
    this.rounds = rounds;
  }

  public static void main(String[] arguments) throws IOException {
    new BillCuts(
            Path.of(arguments[0]), Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]))
        .compare();
  }

  private void compare() throws IOException {
    System.out.printf(
        "%-36s %12s %7s %7s %12s %14s %14s %10s%n",
        "",
        "bytes",
        "share",
        "lines",
        "WARN, ERROR",
        "traced causes",
        "whole requests",
        "requests/s");
    Run plain = run("Logback", null, launch -> launch);
    Run counted = run("With the agent", plain, launch -> launch.agent(AGENT));
    Path snapshot = counted.launch.census().snapshot();
    String rules = advisedRules(snapshot);
    Run advised = runWith("The rules advised from its snapshot", rules, plain);
    String rulesOfFile = advisedRules(counted.launch.log());
    Run advisedByFile = runWith("The rules advised from its log file", rulesOfFile, plain);
    runWith("The first, with key: traceId", rules.replace("5%", "5%, key: traceId"), plain);
    runWith("Only traces: 1/m", "limits: [{ traces: 1/m }]", plain);
    // A JSON encoder takes no pattern. This is Spring Boot's setting for what %ex{5} does in one.
    run(
        "Five frames, as under %ex{5}",
        plain,
        launch -> launch.option("-Dlogging.structured.json.stacktrace.max-throwable-depth=5"));
    List<Path> jars = log4jJars();
    Run log4j = run("Log4j 2", null, launch -> launch.onLog4j(jars));
    for (String level : List.of("WARN", "ERROR")) {
      run("BurstFilter up to " + level, log4j, launch -> launch.onLog4j(jars).burstFilter(level));
    }

    System.out.printf(
        "%n%s%n%s%n%-60s %12s %12s %7s%n",
        rules, rulesOfFile, "Bytes saved", "predicted", "real", "off by");
    JsonObject advice = advice(snapshot);
    for (JsonElement each : advice.getAsJsonArray("statements")) {
      JsonObject row = each.getAsJsonObject();
      JsonObject before = rowOf(counted, row);
      long real = before.get("bytes").getAsLong() - rowOf(advised, row).get("bytes").getAsLong();
      row.getAsJsonArray("remedies").asList().stream()
          .limit(1)
          .forEach(
              cut ->
                  printSaving(before.get("template").getAsString(), cut.getAsJsonObject(), real));
    }
    printSaving(
        "The log file, from the snapshot", advice, counted.log.bytes() - advised.log.bytes());
    printSaving(
        "The log file, from the log file",
        advice(counted.launch.log()),
        counted.log.bytes() - advisedByFile.log.bytes());
  }

  private Run runWith(String name, String rules, Run control) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "rules", ".yaml"), rules);
    return run(name, control, launch -> launch.agent(AGENT).option("-Dlogcensus.rules=" + file));
  }

  /** Prints and returns the run with the median speed. */
  private Run run(String name, @Nullable Run control, UnaryOperator<Launch> way)
      throws IOException {
    List<Run> runs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      Launch launch =
          Program.BOOT
              .in(folder.resolve("run-" + ways++))
              .json()
              .level("INFO")
              .option("-XX:TieredStopAtLevel=4")
              .option("-Dshop.payments=" + requests);
      try (Child child = way.apply(launch).start()) {
        String speed = child.awaitSuccess().replaceFirst("(?s).*requestsASecond=(\\d+).*", "$1");
        runs.add(new Run(launch, LogContents.of(launch.log()), Long.parseLong(speed)));
      }
    }
    runs.sort(Comparator.comparingLong(Run::requestsASecond));
    Run median = runs.get(rounds / 2);
    LogContents log = median.log;
    System.out.printf(
        Locale.ROOT,
        "%-36s %,12d %6.1f%% %,7d %,12d %14d %,14d %,10d (%d to %d)%n",
        name,
        log.bytes(),
        100.0 * log.bytes() / (control == null ? log : control.log).bytes(),
        log.lines(),
        log.severe(),
        log.causes().size(),
        log.wholeRequests(),
        median.requestsASecond,
        runs.get(0).requestsASecond,
        runs.get(rounds - 1).requestsASecond);
    return median;
  }

  private static void printSaving(String name, JsonObject prediction, long real) {
    long predicted = prediction.get("savesBytes").getAsLong();
    System.out.printf(
        Locale.ROOT,
        "%-60.60s %,12d %,12d %+6.1f%%%n",
        name,
        predicted,
        real,
        100.0 * (predicted - real) / real);
  }

  private static JsonObject rowOf(Run run, JsonObject advised) throws IOException {
    return run.launch.census().rows().stream()
        .filter(row -> row.get("id").equals(advised.get("id")))
        .findFirst()
        .orElseThrow();
  }

  /** Returns what a user would copy from the screen. */
  private static String advisedRules(Path input) {
    return top(input)
        .lines()
        .filter(line -> line.matches("limits:|  - \\{.*"))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static JsonObject advice(Path input) {
    return JsonParser.parseString(top(input, "--json")).getAsJsonObject().getAsJsonObject("advice");
  }

  private static String top(Path input, String... options) {
    List<String> command =
        new ArrayList<>(
            List.of("-jar", "cli/target/logcensus.jar", "top", input.toString(), "--by", "bytes"));
    command.addAll(List.of(options));
    try (Child child = Child.java(Jdk.current(), command)) {
      return child.awaitSuccess();
    }
  }

  private static List<Path> log4jJars() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("testing/benchmarks/target"), 2)) {
      return files
          .filter(it -> String.valueOf(it.getFileName()).matches("log4j-.*\\.jar"))
          .toList();
    }
  }
}

package dev.logcensus.benchmarks.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Runs {@link FileProgram} without logcensus and with it in each way, and prints the processor time
 * of a call with that of all other threads. The JVMs are alive together and take turns, so that a
 * change in the machine's speed hits them alike.
 *
 * <p>Arguments: a folder to work in; {@code logback}, {@code log4j} or {@code async}, with {@code
 * +second} after it for a second destination; the number of JVMs for each way; calls a second, or 0
 * for flat out; and optionally the ways and the shapes, each with commas between.
 */
public final class FileCosts {
  private static final int WARM_UP_ROUNDS = 4;
  private static final int TURNS = 7;
  private static final int TURN_MILLIS = 100;

  private static final List<String> WAYS =
      List.of(
          "none",
          "appender",
          "agent",
          "appender+limit",
          "agent+limit",
          "appender+flood",
          "agent+flood");

  /**
   * What one call cost its own thread and the others, in nanoseconds, and the bytes it allocated.
   */
  private record Cost(double own, double others, double bytes) {}

  private static final class Jvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader answers;
    private final PrintStream commands;

    Jvm(List<String> command) throws IOException {
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      answers = process.inputReader(UTF_8);
      commands = new PrintStream(process.getOutputStream(), true, UTF_8);
    }

    long[] turn(String shape, int millis, long pauseNanos) throws IOException {
      commands.println(shape + " " + millis + " " + pauseNanos);
      return Stream.of(answers.readLine().split(" ")).mapToLong(Long::parseLong).toArray();
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  private final Path folder;
  private final String framework;
  private final boolean hasSecondFile;
  private final long pauseNanos;

  private FileCosts(Path folder, String framework, int rate) {
    this.folder = folder;
    this.framework = framework.replace("+second", "");
    this.hasSecondFile = framework.endsWith("+second");
    this.pauseNanos = rate == 0 ? 0 : 1_000_000_000L / rate;
  }

  public static void main(String[] arguments) throws IOException {
    var costs = new FileCosts(Path.of(arguments[0]), arguments[1], Integer.parseInt(arguments[3]));
    List<String> ways = arguments.length > 4 ? List.of(arguments[4].split(",")) : WAYS;
    List<String> shapes = arguments.length > 5 ? List.of(arguments[5].split(",")) : Shapes.NAMES;
    Map<String, List<Cost>> all = new HashMap<>();
    for (int round = 0; round < Integer.parseInt(arguments[2]); round++) {
      costs.measure(ways, shapes, all);
    }
    System.out.printf(
        "%s: ns of the first way; then percent of that, of which other threads; bytes more%n%-13s",
        arguments[1], "");
    ways.forEach(way -> System.out.printf("%20s", way));
    for (String shape : shapes) {
      Cost control = median(all.getOrDefault(ways.get(0) + shape, List.of()));
      double whole = control.own + control.others;
      System.out.printf(Locale.ROOT, "%n%-13s%20.0f", shape, whole);
      for (String way : ways.subList(1, ways.size())) {
        Cost cost = median(all.getOrDefault(way + shape, List.of()));
        System.out.printf(
            Locale.ROOT,
            "%9.1f %+5.1f %+4.0f",
            100 * (cost.own + cost.others) / whole,
            100 * (cost.others - control.others) / whole,
            cost.bytes - control.bytes);
      }
    }
    System.out.println();
  }

  private void measure(List<String> ways, List<String> shapes, Map<String, List<Cost>> into)
      throws IOException {
    List<Jvm> jvms = new ArrayList<>();
    try {
      for (String way : ways) {
        jvms.add(new Jvm(command(way)));
      }
      for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        for (Jvm jvm : jvms) {
          for (String shape : shapes) {
            jvm.turn(shape, 1500 / shapes.size(), 0);
          }
        }
      }
      for (String shape : shapes) {
        List<List<long[]>> turns =
            Stream.<List<long[]>>generate(ArrayList::new).limit(jvms.size()).toList();
        // The first turn only marks the start.
        for (int turn = 0; turn <= TURNS; turn++) {
          for (int i = 0; i < jvms.size(); i++) {
            turns
                .get(i)
                .add(
                    jvms.get(i)
                        .turn(shape, pauseNanos > 0 ? 10 * TURN_MILLIS : TURN_MILLIS, pauseNanos));
          }
        }
        for (int i = 0; i < jvms.size(); i++) {
          into.computeIfAbsent(ways.get(i) + shape, key -> new ArrayList<>())
              .add(costOf(turns.get(i)));
        }
      }
    } finally {
      jvms.forEach(Jvm::close);
    }
  }

  private static Cost costOf(List<long[]> turns) {
    List<long[]> timed = turns.subList(1, turns.size());
    double calls = (double) timed.stream().mapToLong(turn -> turn[0]).sum();
    return new Cost(
        median(timed, turn -> (double) turn[1] / (double) turn[0]),
        (double) (turns.get(turns.size() - 1)[2] - turns.get(0)[2]) / calls,
        median(timed, turn -> (double) turn[3] / (double) turn[0]));
  }

  private static Cost median(List<Cost> costs) {
    return new Cost(
        median(costs, Cost::own), median(costs, Cost::others), median(costs, Cost::bytes));
  }

  private static <T> double median(List<T> items, ToDoubleFunction<T> figure) {
    return new ListStatistics(items.stream().mapToDouble(figure).toArray()).getPercentile(50);
  }

  private List<String> command(String way) throws IOException {
    Path log = folder.resolve(way + ".log");
    String limit =
        switch (way.replaceFirst("[a-z]+", "")) {
          case "+limit" -> "{rate: 1000000/s}";
          case "+flood" -> "{rate: 1/s}";
          case "+traces" -> "{traces: 1/m}";
          default -> "";
        };
    Path rules = Files.writeString(folder.resolve(way + ".yaml"), "limits: [" + limit + "]");
    boolean isLogback = framework.equals("logback");
    Path settings =
        Files.writeString(
            folder.resolve(way + ".xml"), settings(isLogback, way.startsWith("appender"), log));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xms512m", "-Xmx512m", "-XX:+UseG1GC", "-Dlogcensus.rules=" + rules));
    command.add("-Dslf4j.internal.verbosity=WARN");
    if (isLogback) {
      command.add("-Dlogback.configurationFile=" + settings);
      command.add("-Dslf4j.provider=ch.qos.logback.classic.spi.LogbackServiceProvider");
    } else {
      command.add("-Dlog4j2.configurationFile=" + settings);
      command.add("-Dslf4j.provider=org.apache.logging.slf4j.SLF4JServiceProvider");
    }
    if (framework.equals("async")) {
      command.add(
          "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector");
    }
    if (way.startsWith("agent")) {
      command.add("-javaagent:agent/target/logcensus-agent.jar");
    }
    String classPath =
        System.getProperty("java.class.path")
            + File.pathSeparator
            + "testing/benchmarks/target/log4j-slf4j/*";
    command.addAll(List.of("-cp", classPath, FileProgram.class.getName(), log.toString()));
    return command;
  }

  private String settings(boolean isLogback, boolean hasAppender, Path log) throws IOException {
    String pattern = "%d{ISO8601} %-5level [%thread] %logger{36} - %msg%n";
    String file =
        isLogback
            ? "<appender name='%s' class='ch.qos.logback.core.FileAppender'><file>%s</file>"
                + "<encoder><pattern>%s</pattern></encoder></appender>"
            : "<File name='%s' fileName='%s'><PatternLayout pattern='%s'/></File>";
    Map<String, String> appenders = new LinkedHashMap<>();
    appenders.put("file", file.formatted("file", log, pattern));
    if (hasSecondFile) {
      // The frameworks refuse one name twice, and the program empties only one file after a turn.
      Path link = log.resolveSibling("second-" + log.getFileName());
      Files.deleteIfExists(link);
      appenders.put(
          "second", file.formatted("second", Files.createSymbolicLink(link, log), pattern));
    }
    if (hasAppender) {
      appenders.put(
          "census",
          isLogback
              ? "<appender name='census' class='dev.logcensus.logback.CensusAppender'/>"
              : "<Census name='census'/>");
    }
    String reference = isLogback ? "<appender-ref ref='%s'/>" : "<AppenderRef ref='%s'/>";
    return (isLogback
            ? "<configuration>%s<root level='INFO'>%s</root></configuration>"
            : "<Configuration><Appenders>%s</Appenders><Loggers><Root level='info'>%s</Root></Loggers></Configuration>")
        .formatted(
            String.join("", appenders.values()),
            appenders.keySet().stream().map(reference::formatted).collect(joining()));
  }
}

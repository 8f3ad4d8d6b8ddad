package dev.logcensus.benchmarks.cli;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.LogCensus;
import dev.logcensus.benchmarks.SmallProgram;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times each command and interface on a {@link GeneratedService} of a small, a usual and ten times
 * the usual size. Run it in the project's root. The argument is an empty folder.
 */
public final class FeatureTimes {
  private static final int[] STATEMENTS = {20, 1000, 10_000};
  private static final String ID =
      Statement.literal("shop", Level.WARN, GeneratedService.BUSIEST, null).hexId();

  private static final String LOGBACK_XML =
      """
      <configuration>
        <appender name="FILE" class="ch.qos.logback.core.FileAppender">
          <file>%s</file>
          <encoder><pattern>%%date %%level [%%thread] %%logger - %%msg%%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="FILE"/></root>
      </configuration>
      """;

  private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

  private FeatureTimes() {}

  public static void main(String[] arguments) throws IOException {
    FeatureTimes times = new FeatureTimes();
    System.out.printf("%-44s", "milliseconds, by statements");
    for (int statements : STATEMENTS) {
      times.measure(statements, Files.createDirectory(Path.of(arguments[0], "" + statements)));
      System.out.printf("%9d", statements);
    }
    times.seconds.forEach(
        (name, row) -> {
          System.out.printf("%n%-44s", name);
          row.forEach(time -> System.out.printf(Locale.ROOT, "%9.1f", 1000 * time));
        });
    System.out.println();
  }

  private void measure(int statements, Path folder) throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    GeneratedService.compile(statements, classes);
    Path live = folder.resolve("live.log");
    Path log = folder.resolve("service.log");
    Map<String, Object> words = new LinkedHashMap<>();
    words.put("ID", ID);
    words.put("LOG", log);
    words.put("CLASSES", classes);
    words.put("SNAPSHOT", folder.resolve("service.lcs"));
    words.put("KNOWN", folder.resolve("known.txt"));
    words.put("PAGE", folder.resolve("report.html"));
    try (Child service = start(statements, classes, live)) {
      service.awaitLine(GeneratedService.WARM);
      Files.copy(live, log);
      words.put("PID", service.pid());
      time("top PID", GeneratedService.BUSIEST, words);
      time("show PID ID", GeneratedService.BUSIEST, words);
      time("tail PID ID -n 1", "Polled", words);
      time("snapshot PID SNAPSHOT", "", words);
      time("report PID --html PAGE", "", words);
      checkThatEveryRowHasItsTemplate(service);
      service.tell(ID);
      for (String name : List.of("Java API: top", "JMX: reportJson", "JMX: tail", "JMX: limit")) {
        add(name, Double.parseDouble(service.awaitLine(name).substring(name.length() + 1)));
      }
      time("limit PID ID --rate 2/s", "is limited", words);
    }
    time("known SNAPSHOT -o KNOWN", "", words);
    time("diff KNOWN SNAPSHOT --fail-on new", "", words);
    time("top LOG", "Polled", words);
    time("top LOG --classpath CLASSES", "Polled", words);
    time("report LOG --html PAGE", "", words);
  }

  private static Child start(int statements, Path classes, Path log) throws IOException {
    Path configuration =
        Files.writeString(log.resolveSibling("logback.xml"), LOGBACK_XML.formatted(log));
    String more =
        Child.classPath(
            classes,
            Child.locationOf(LogCensus.class),
            Child.locationOf(CensusProbe.class),
            Child.locationOf(JsonObject.class));
    return Child.start(
        new ProcessBuilder(
            Jdk.current().tool("java").toString(),
            "-javaagent:agent/target/logcensus-agent.jar",
            "-Dlogback.configurationFile=" + configuration,
            "-cp",
            SmallProgram.classPath() + File.pathSeparator + more,
            GeneratedService.class.getName(),
            Integer.toString(statements)));
  }

  private static void checkThatEveryRowHasItsTemplate(Child service) {
    try (Child top =
        Child.start(
            CommandTimes.command("top", "" + service.pid(), "--json", "--limit", "10000"))) {
      if (CensusProbe.rows(JsonParser.parseString(top.awaitSuccess()).getAsJsonObject()).stream()
          .anyMatch(row -> row.get("origin").getAsString().equals("text"))) {
        throw new IllegalStateException("some statements were counted without their templates");
      }
    }
  }

  private void time(String command, String expected, Map<String, Object> words) {
    String[] arguments =
        List.of(command.split(" ", -1)).stream()
            .map(word -> words.getOrDefault(word, word).toString())
            .toArray(String[]::new);
    add(command, CommandTimes.median(() -> CommandTimes.seconds(expected, arguments)));
  }

  private void add(String name, double time) {
    seconds.computeIfAbsent(name, absent -> new ArrayList<>()).add(time);
  }
}

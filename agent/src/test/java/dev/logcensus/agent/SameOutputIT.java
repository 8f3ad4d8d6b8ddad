package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static dev.logcensus.agent.Jars.LOG4J2;
import static dev.logcensus.agent.Jars.LOGBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.shop.Sensitive;
import com.shop.SensitiveLog4j;
import com.shop.SensitiveLogback;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs one program without logcensus and with it in every way. The program must not be able to tell
 * the difference, and the bytes of each statement must be those of its lines in the files.
 */
class SameOutputIT {
  private static final String ALL_ASYNC =
      "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector";

  private record Program(
      String name, Class<? extends Sensitive> type, String libraries, List<String> options) {
    @Override
    public String toString() {
      return name;
    }
  }

  private record Run(String calls, String err, Map<String, String> files) {}

  @TempDir Path folder;

  static List<Program> programs() {
    String off = "-Dlog4j2.enableThreadlocals=false";
    return List.of(
        new Program("Logback", SensitiveLogback.class, LOGBACK, List.of()),
        new Program("Log4j", SensitiveLog4j.class, LOG4J2, List.of()),
        new Program("Log4j without thread-locals", SensitiveLog4j.class, LOG4J2, List.of(off)),
        new Program(
            "Log4j, all asynchronous",
            SensitiveLog4j.class,
            LOG4J2,
            List.of(ALL_ASYNC, "-Dlog4j2.asyncLoggerRingBufferSize=8192")));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void theApplicationWritesTheSameAndItsBytesAreCounted(Program program) throws Exception {
    Files.writeString(folder.resolve("rules.yaml"), "distinct: {users: userId}");
    Run alone = run(program, "alone");
    assertThat(alone.files.get("sync.log")).contains("Card ").hasSizeGreaterThan(1_000_000);
    if (program.type == SensitiveLogback.class) {
      assertThat(alone.files.get("sync.log")).contains("user-3").doesNotContain(Sensitive.CARD);
    }

    for (String way : List.of("agent", "attach", "first", "last")) {
      Run observed = run(program, way);
      assertThat(observed.calls).as(way).isEqualTo(alone.calls);
      assertThat(observed.err.lines().distinct())
          .as(way)
          .containsExactlyElementsOf(alone.err.lines().distinct().toList());
      assertThat(observed.files.keySet()).as(way).isEqualTo(alone.files.keySet());
      alone.files.forEach(
          (name, text) ->
              assertThat(observed.files.get(name).equals(text))
                  .as("%s: %s is the same", way, name)
                  .isTrue());
    }
  }

  private Run run(Program program, String way) throws Exception {
    Path files = Files.createDirectory(folder.resolve(way));
    boolean hasAppender = way.equals("first") || way.equals("last");
    List<String> options = new ArrayList<>(program.options);
    options.addAll(List.of(Jdk.tested().allowingFinalFieldMutation()));
    options.add("-Dlogcensus.rules=" + folder.resolve("rules.yaml"));
    if (way.equals("agent")) {
      options.add(HostJvm.AGENT);
    }
    String classPath =
        Jars.classPath(program.libraries) + (hasAppender ? File.pathSeparator + Jars.APPENDER : "");
    try (HostJvm host = HostJvm.start(Jdk.tested(), classPath, options.toArray(String[]::new))) {
      if (way.equals("attach")) {
        host.run(program.type, "none " + Files.createDirectory(folder.resolve("before")));
        assertThat(host.attach(Jars.AGENT, "")).isEqualTo("active");
      }
      String calls = host.run(program.type, (hasAppender ? way : "none") + " " + files);
      Map<String, String> texts = new TreeMap<>();
      try (Stream<Path> all = Files.list(files)) {
        for (Path file : all.toList()) {
          texts.put(file.getFileName().toString(), Files.readString(file));
        }
      }
      if (!way.equals("alone")) {
        soon(() -> assertFigures(host, program + ", " + way, texts));
      }
      return new Run(calls, host.err().replaceAll("seq=\\d+|@\\p{XDigit}+|\\n\\tat .*", ""), texts);
    }
  }

  private static void assertFigures(HostJvm host, String what, Map<String, String> files) {
    assertThat(host.ask("names")).contains("type=Census");
    Map<String, Long> bytes = new TreeMap<>();
    Map<String, Long> events = new TreeMap<>();
    for (JsonObject row : CensusProbe.rows(host.report())) {
      String logger = row.get("logger").getAsString();
      if (logger.contains(".") && !logger.endsWith("cast") && !logger.endsWith("closing")) {
        bytes.merge(logger, row.get("bytes").getAsLong(), Long::sum);
        events.merge(logger, row.get("events").getAsLong(), Long::sum);
      }
      if (logger.endsWith("always")) {
        assertThat(row.get("level").getAsString()).isEqualTo("INFO");
      }
    }
    assertThat(bytes).as(what).containsEntry("sync.refused", 0L).containsKey("routed.apart");
    Map<String, Map<String, List<Integer>>> sizes = new HashMap<>();
    files.forEach((name, text) -> sizes.put(name, sizesByLogger(text)));
    bytes.forEach(
        (logger, counted) ->
            assertThat(counted)
                .as("%s: bytes of %s", what, logger)
                .isBetween(written(sizes, logger).get(0), written(sizes, logger).get(1)));
    events.keySet().removeIf(logger -> logger.endsWith("throwing"));
    assertThat(events.values()).as("%s: %s", what, events).containsOnly(300L);
    assertThat(host.attribute("InternalErrors"))
        .as(() -> host.attribute("LastInternalError"))
        .isEqualTo("0");
  }

  /**
   * The least and the most bytes of a statement: the largest total of a file, and the sum of each
   * event's largest line. They differ only if a filter keeps some events out of the long file.
   */
  private static List<Long> written(Map<String, Map<String, List<Integer>>> sizes, String logger) {
    String setup = logger.substring(0, logger.indexOf('.'));
    Function<String, List<Integer>> in =
        suffix -> sizes.getOrDefault(setup + suffix, Map.of()).getOrDefault(logger, List.of());
    List<Integer> longOnes = in.apply(".log");
    List<Integer> shortOnes =
        Stream.of("-short.log", "-apart.log").map(in).flatMap(List::stream).toList();
    long byLargest = sum(longOnes.stream()) + sum(shortOnes.stream().skip(longOnes.size()));
    long byFile = Math.max(sum(longOnes.stream()), sum(shortOnes.stream()));
    return List.of(byFile, byLargest);
  }

  private static long sum(Stream<Integer> sizes) {
    return sizes.mapToLong(size -> size).sum();
  }

  /** Each event of a file begins a line with an at sign and its logger. */
  private static Map<String, List<Integer>> sizesByLogger(String file) {
    return Stream.of(file.split("(?m)^(?=@)"))
        .filter(event -> event.startsWith("@"))
        .collect(
            groupingBy(
                event -> event.split("[ \n]", 2)[0].substring(1),
                mapping(event -> event.getBytes(UTF_8).length, toList())));
  }
}

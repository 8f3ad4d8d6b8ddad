package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.shop.DisabledCalls;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A fluent call that its level disables runs no supplier, also under a limit that it never meets.
 */
class SameLazinessIT {
  private static final String SYNC = "org.apache.logging.log4j.core.selector.BasicContextSelector";
  private static final String ASYNC =
      "org.apache.logging.log4j.core.async.AsyncLoggerContextSelector";
  private static final String OLDER = "log4j-api-2.24.3 log4j-core-2.24.3 disruptor";

  private record Stack(String name, Class<?> program, String libraries, String selector) {}

  private static final List<Stack> STACKS =
      List.of(
          new Stack("Logback", DisabledCalls.Logback.class, Jars.LOGBACK, SYNC),
          new Stack("Log4j 2.24", DisabledCalls.Log4j.class, OLDER, SYNC),
          new Stack("Log4j 2.24, all asynchronous", DisabledCalls.Log4j.class, OLDER, ASYNC),
          new Stack("Log4j", DisabledCalls.Log4j.class, Jars.LOG4J2, SYNC),
          new Stack("Log4j, all asynchronous", DisabledCalls.Log4j.class, Jars.LOG4J2, ASYNC));

  @TempDir static Path folder;
  private static Map<String, String> alone;

  @BeforeAll
  static void runAlone() throws IOException {
    alone = run(Way.ALONE, "{}");
    assertThat(alone.values())
        .allMatch(outcome -> outcome.contains(": 0 disabled ran, 0 threw, 3 enabled ran, [Sent"));
  }

  @ParameterizedTest
  @CsvSource({
    "AGENT, {}",
    "AGENT, limits: [{rate: 1000000/s}]",
    "APPENDER, {}",
    "APPENDER, limits: [{rate: 1000000/s}]"
  })
  void theSameSuppliersRunAndTheSameIsWritten(Way way, String rules) throws IOException {
    assertThat(run(way, rules)).containsAllEntriesOf(alone);
  }

  /** The stacks share one JVM, each in a class loader of its own. */
  private static Map<String, String> run(Way way, String rules) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "rules", ".yaml"), rules);
    List<String> options =
        way.options(
            "-Dlogcensus.rules=" + file,
            "-Dlog4j2.asyncLoggerRingBufferSize=128",
            "-Dlog4j2.asyncLoggerConfigRingBufferSize=128");
    Map<String, String> outcomes = new TreeMap<>();
    try (HostJvm host =
        HostJvm.start(Jdk.tested(), Jars.classPath(""), options.toArray(String[]::new))) {
      for (Stack stack : STACKS) {
        host.ask("set", "log4j2.contextSelector", stack.selector);
        String files = Files.createTempDirectory(folder, "logs").toString();
        outcomes.put(
            stack.name,
            host.ask(
                "run",
                stack.program.getName(),
                files,
                Jdk.tested().runnable(way.classPath(stack.libraries))));
      }
      if (way != Way.ALONE) {
        String last = way == Way.AGENT ? "type=Census" : "type=Census,copy=" + STACKS.size();
        soon(() -> assertThat(host.ask("names")).contains(last));
        assertThat(host.ask("attribute", last, "RulesError")).isEmpty();
      }
    }
    return outcomes;
  }
}

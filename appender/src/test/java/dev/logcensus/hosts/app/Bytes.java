package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.hosts.app.Framework.Log;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Bytes are exactly what a file appender writes. */
final class Bytes extends Scenarios {
  private record Order(int id, List<String> items) {}

  @Scenario
  void strings() throws IOException {
    compare("strings", 3000, (log, i) -> log.info("Sent {} to {}", "x".repeat(i % 300), "depot"));
  }

  @Scenario
  void numbers() throws IOException {
    compare("numbers", 3000, (log, i) -> log.info("{} of {} at {}", i, -31L * i * i, i / 7.0));
  }

  @Scenario
  void objectsAndArrays() throws IOException {
    compare(
        "objects",
        3000,
        (log, i) ->
            log.info("{} in {}", new Order(i, Collections.nCopies(i % 40, "tea")), new int[i % 9]));
  }

  @Scenario
  void nonAscii() throws IOException {
    compare("unicode", 3000, (log, i) -> log.info("Größe {}", "注文é😀".repeat(i % 50)));
  }

  @Scenario
  void builtText() throws IOException {
    compare("built", 1000, (log, i) -> log.info("Заказ " + i + " " + "принят ".repeat(i % 200)));
  }

  @Scenario
  void exceptionsWithCauses() throws IOException {
    compare("traces", 200, (log, i) -> log.error("Order {} failed", i, failure(i % 30)));
  }

  @Scenario
  void exceptionsThroughLibrariesInEachLayout() throws IOException {
    for (String trace : List.of("", "%ex", "%xEx")) {
      Setup setup = Setup.plain();
      setup.packagingData = trace.equals("%xEx");
      compare(
          "libraries" + trace.length(),
          setup,
          trace,
          20,
          (log, i) -> log.error("Failed", throughLibraries(i % 12)));
    }
    assertThat(App.file("libraries4.log")).content().contains("[assertj-core-");
  }

  @Scenario
  void theRulesMayNameTheAppenderThatCounts() throws IOException {
    Path small = App.file("small.log");
    framework.configure(
        Setup.withRules(write("named.yaml", "bytesFrom: small"))
            .file("large", App.file("large.log"), "%ex")
            .file("small", small, "%ex{0}")
            .logger("bytes.named", "large", "small"));

    times(100, i -> framework.logger("bytes.named").error("Failed", failure(10)));
    finish();

    assertThat(number(onlyRow("bytes.named"), "bytes"))
        .isEqualTo(Files.size(small))
        .isLessThan(Files.size(App.file("large.log")));
  }

  @Scenario
  void aNameThatNoAppenderHasIsAnErrorAndTheLargestCounts() throws IOException {
    Path file = App.file("misnamed.log");
    framework.configure(
        Setup.withRules(write("misnamed.yaml", "bytesFrom: flie"))
            .file("file", file, "")
            .logger("bytes.misnamed", "file"));

    times(100, i -> framework.logger("bytes.misnamed").info("Sold {}", i));
    flush();

    assertThat((String) CensusProbe.local().attribute("BytesError"))
        .contains("no destination is named 'flie'", "Name one of: file");
    assertThat(CensusProbe.local().attribute("RulesError")).isEqualTo("");
    finish();
    assertThat(number(onlyRow("bytes.misnamed"), "bytes")).isEqualTo(Files.size(file));
    assertThat(CensusProbe.local().attribute("BytesError")).isEqualTo("");
  }

  @Scenario
  void withNoAppenderThatWritesARareHugeMessageCountsOnce() {
    framework.configure(Setup.plain());
    String huge = "é".repeat(500_000);

    times(
        20_000,
        i -> {
          String body = i % 10_000 == 7777 ? huge : "ok";
          framework.logger("unwritten.string").info("Response {}", body);
          framework.logger("unwritten.object").info("Response {}", List.of(body));
        });

    long expected = 20_000L * "Response ".length() + 19_998 * 2 + 2 * 1_000_000;
    assertThat(number(onlyRow("unwritten.string"), "bytes")).isEqualTo(expected);
    assertThat(number(onlyRow("unwritten.object"), "bytes"))
        .isEqualTo(expected + 20_000L * "[]".length());
  }

  /** Has frames of the JDK, of a folder, and of jars with and without a version. */
  private static Throwable throughLibraries(int depth) {
    Throwable[] made = {null};
    await()
        .until(
            () -> {
              assertThat(depth)
                  .satisfies(
                      left -> made[0] = left == 0 ? failure(10) : throughLibraries(left - 1));
              return true;
            });
    return made[0];
  }

  private static Exception failure(int depth) {
    if (depth == 0) {
      return new IOException("Verbindung zurückgesetzt");
    }
    Exception cause = failure(depth - 1);
    if (depth % 10 != 0) {
      return cause;
    }
    Exception wrapper = new IllegalStateException("at depth " + depth, cause);
    wrapper.addSuppressed(new IOException("close failed"));
    return wrapper;
  }

  private void compare(String kind, int events, ObjIntConsumer<Log> call) throws IOException {
    compare(kind, Setup.plain(), "", events, call);
  }

  private void compare(String kind, Setup setup, String trace, int events, ObjIntConsumer<Log> call)
      throws IOException {
    String logger = "bytes." + kind;
    Path file = App.file(kind + ".log");
    framework.configure(setup.file("file", file, trace).logger(logger, "file"));
    Log log = framework.logger(logger);
    times(events, i -> call.accept(log, i));
    finish();
    long written = Files.size(file);
    long counted = rows(logger).stream().mapToLong(row -> number(row, "bytes")).sum();

    assertThat(counted).as(kind).isEqualTo(written);
    assertThat(text(report("bytes"), "bytesMeaning")).isEqualTo("written");
  }
}

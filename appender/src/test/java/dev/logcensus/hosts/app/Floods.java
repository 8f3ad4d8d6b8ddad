package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.logging.LogManager;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** A million concatenated messages give one row, ranked first, by every route into Logback. */
final class Floods extends Scenarios {
  private static final int MILLION = 1_000_000;

  @Scenario
  void direct() {
    flood("direct", name -> LoggerFactory.getLogger(name)::info);
  }

  @Scenario
  void throughJulToSlf4j() {
    LogManager.getLogManager().reset();
    SLF4JBridgeHandler.install();
    flood("jul", name -> java.util.logging.Logger.getLogger(name)::info);
  }

  @Scenario
  void throughLog4jToSlf4j() {
    flood("log4j", name -> org.apache.logging.log4j.LogManager.getLogger(name)::info);
  }

  @Scenario
  void throughJbossLogging() {
    System.setProperty("org.jboss.logging.provider", "slf4j");
    flood("jboss", name -> org.jboss.logging.Logger.getLogger(name)::info);
  }

  private void flood(String route, Function<String, Consumer<String>> loggers) {
    framework.configure(Setup.plain());
    flood("flood." + route + ".numbers", loggers, Integer::toString);
    flood("flood." + route + ".words", loggers, Floods::word);
  }

  private void flood(
      String logger, Function<String, Consumer<String>> loggers, IntFunction<String> ids) {
    long before = number(report("events"), "events");
    Consumer<String> log = loggers.apply(logger);
    Framework.Log rival = framework.logger("rival");
    times(10_000, i -> rival.info("Served {}", i));
    times(MILLION, i -> log.accept("Cart of " + ids.apply(i) + " was abandoned"));

    JsonObject report = report("events");
    assertThat(number(report, "events") - before).isEqualTo(MILLION + 10_000);
    List<JsonObject> rows = rowsIn(report, logger);
    assertThat(rows)
        .extracting(row -> text(row, "template"))
        .containsExactly("Cart of <*> was abandoned");
    JsonObject row = rows.get(0);
    assertThat((long) MILLION)
        .isBetween(number(row, "events"), number(row, "events") + number(row, "error"));
    List<JsonObject> ranking = CensusProbe.rows(report);
    assertThat(ranking.subList(0, ranking.indexOf(row)))
        .as("only earlier floods rank higher")
        .allMatch(higher -> text(higher, "logger").matches("(flood|session)\\..*"));
  }

  /** Letters alone, different for each number. */
  private static String word(int number) {
    StringBuilder word = new StringBuilder();
    for (int rest = number + 50; rest > 0; rest /= 50) {
      word.append("bdfgklmnrs".charAt(rest % 10)).append("aeiou".charAt(rest / 10 % 5));
    }
    return word.toString();
  }
}

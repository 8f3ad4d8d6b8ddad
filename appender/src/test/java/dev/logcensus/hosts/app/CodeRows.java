package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.hosts.app.Framework.Log;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Words;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import javax.management.NotificationListener;
import javax.management.ObjectName;

/** A row is a line of code: it neither falls apart nor merges, and it says where that line is. */
final class CodeRows extends Scenarios {
  private record Order(String buyer, String item) {}

  /** Puts a prefix before each format string, as Kafka's LogContext does. */
  private record Prefixed(Log log, String prefix) {
    void info(String format, Object... arguments) {
      log.info(prefix + format, arguments);
    }
  }

  /** Wraps each message, so that the framework sees a format string without words. */
  private record Tagged(Log log, String tag) {
    void warn(String message) {
      log.warn("[{}] {}", tag, message);
    }
  }

  private final SplittableRandom random = new SplittableRandom(14);

  @Scenario
  void aFloodOfWordsIsOneRowAndComesFirst() {
    framework.configure(Setup.plain());
    Log log = framework.logger("words.flood");

    times(9000, i -> log.info("Saving " + new Order(name(), name())));
    times(8000, i -> log.info("{}", new Order(name(), name())));
    times(1000, i -> log.info("Unknown user " + name() + " from 10.0.0." + i));

    assertThat(lines("words"))
        .containsExactly(
            "INFO ~Saving <*>: 9000",
            "INFO ~<*>: 8000",
            "INFO ~Unknown user <*> from 10.0.0.<*>: 1000");
    assertThat(rows("words"))
        .extracting(row -> text(row, "origin"))
        .containsExactly("code", "text", "code");
  }

  @Scenario
  void statementsThatLookAlikeStayApartAndARareOneIsFoundInAFlood() {
    framework.configure(Setup.plain());
    Log log = framework.logger("alike");

    for (int i = 0; i < 5000; i++) {
      log.error("Upload to S3 failed for " + i);
      if (i % 2 == 0) {
        log.error("Upload to EC2 failed for " + i);
      }
      if (i == 4000) {
        log.error("Upload gave up on " + name());
      }
    }

    assertThat(lines("alike"))
        .containsExactly(
            "ERROR ~Upload to S3 failed for <*>: 5000",
            "ERROR ~Upload to EC2 failed for <*>: 2500",
            "ERROR ~Upload gave up on <*>: 1");
  }

  @Scenario
  void aConstantIsOneRowFromItsFirstEventAlsoWhenItsContextIsRead() throws IOException {
    framework.configure(Setup.withRules(write("context.yaml", "distinct: { users: userId }")));
    framework.context("userId", "ann");

    times(5000, i -> framework.logger("constant").info("Still alive"));
    framework.context("userId", null);

    assertThat(lines("constant")).containsExactly("INFO Still alive: 5000");
  }

  @Scenario
  void aFacadeNeedsNoConfiguration() {
    framework.configure(Setup.plain());
    Log log = framework.logger("facade");

    for (int i = 0; i < 300; i++) {
      new Prefixed(log, "[Consumer groupId=" + name() + "] ").info("Resetting offset of {}", i);
      new Tagged(log, name()).warn("Cache miss for " + name());
      if (i % 3 == 0) {
        new Tagged(log, name()).warn("Slow query of " + i + " ms");
      }
    }

    assertThat(lines("facade"))
        .containsExactly(
            "WARN ~Cache miss for <*>: 300",
            "WARN ~Slow query of <*> ms: 100",
            "INFO Resetting offset of {}: 300");
  }

  @Scenario
  void aRowNamesItsCallSitesByTheirShares() {
    framework.configure(Setup.plain());
    Log log = framework.logger("sites");
    int line = new Throwable().getStackTrace()[0].getLineNumber();
    for (int i = 0; i < 2000; i++) {
      log.info("Cart {} saved", i);
      log.info("Cart {} saved", i);
      log.warn("Cart " + i + " lost");
    }

    List<JsonObject> rows = rows("sites");
    String method =
        CodeRows.class.getName() + ".aRowNamesItsCallSitesByTheirShares(CodeRows.java:%d)";
    assertThat(text(rows.get(0), "source")).isEqualTo(method.formatted(line + 4));
    assertThat(fields(rows.get(1), "sources", "at"))
        .containsExactlyInAnyOrder(method.formatted(line + 2), method.formatted(line + 3));
  }

  @Scenario
  void aNewThrowSiteUnderAKnownStatementIsCountedAndAnnounced() throws Exception {
    framework.configure(Setup.plain());
    Log log = framework.logger("servlet");
    times(500, i -> log.error("Request failed", new IllegalStateException(name(), inCart())));
    flush();
    List<String> announced = new CopyOnWriteArrayList<>();
    NotificationListener listener =
        (notification, handback) -> announced.add(notification.getMessage());
    ObjectName census = new ObjectName("logcensus:type=Census");
    CensusProbe.local().server().addNotificationListener(census, listener, null, null);

    times(2, i -> log.error("Request failed", new IllegalStateException(name(), inShipping())));

    JsonObject row = onlyRow("servlet");
    assertThat(fields(row, "causes", "events")).containsExactly("500", "2");
    assertThat(fields(row, "causes", "exception")).containsOnly("java.lang.NullPointerException");
    assertThat(fields(row, "causes", "at").get(1)).contains("CodeRows.inShipping(CodeRows.java:");
    await()
        .until(
            () ->
                announced.stream()
                    .anyMatch(
                        message ->
                            message.matches(
                                "New cause: .*inShipping.*Request failed.*CodeRows.java.*")));
    CensusProbe.local().server().removeNotificationListener(census, listener);
    assertThat(announced).noneMatch(message -> message.contains("inCart"));
  }

  @Scenario
  void textWithoutWordsInTheCodeShowsItsVariants() {
    framework.configure(Setup.plain());
    // As a driver has them: read at run time, and in no class file.
    String[] queries =
        new StringBuilder(
                "?=sutats.0_1i erehw eciovni morf * tceles;?=di.0_1i erehw eciovni morf * tceles")
            .reverse()
            .toString()
            .split(";", -1);

    times(
        16_000,
        i -> framework.logger("sql." + "abcd".charAt(i / 4000)).info(queries[i % 4 == 0 ? 1 : 0]));

    // A share comes from random samples. These bounds are five standard errors of a mean of four.
    double sum = 0;
    for (JsonObject row : rows("sql")) {
      assertThat(text(row, "template")).isEqualTo("<*>");
      assertThat(fields(row, "variants", "template"))
          .satisfiesExactly(
              id -> assertThat(id).endsWith(".id=?"),
              status -> assertThat(status).endsWith(".status=?"));
      sum += Double.parseDouble(fields(row, "variants", "share").get(0));
    }
    assertThat(sum / 4).isBetween(0.7, 0.8);
  }

  private static Exception inCart() {
    return new NullPointerException();
  }

  private static Exception inShipping() {
    return new NullPointerException();
  }

  private static List<String> fields(JsonObject row, String list, String field) {
    return row.getAsJsonArray(list).asList().stream()
        .map(item -> text(item.getAsJsonObject(), field))
        .toList();
  }

  /** One to three words. */
  private String name() {
    return random
        .ints(random.nextInt(1, 4), 0, 100_000)
        .mapToObj(Words::of)
        .collect(Collectors.joining(" "));
  }
}

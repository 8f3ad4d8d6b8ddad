package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.hosts.app.Framework.Log;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Each event counts once, whatever the configuration. */
final class Counting extends Scenarios {
  private static final int BURST = 2000;

  @Scenario
  void levelChecksAndDisabledCallsAreNoEvents() {
    framework.configure(Setup.plain());
    Log log = framework.logger("checks");
    times(1000, i -> assertThat(framework.isErrorEnabled("checks")).isTrue());
    times(1000, i -> log.at(Level.DEBUG, "Hidden {}", i));
    log.error("Shown");
    assertThat(lines("checks")).containsExactly("ERROR Shown: 1");
  }

  @Scenario
  void theSameAppenderTwiceAlongAChain() {
    assertOnce(Setup.plain().logger("twice", "census"), "twice.child");
  }

  @Scenario
  void twoAppendersAlongAChain() {
    assertOnce(Setup.plain().census("second").logger("two", "second"), "two");
  }

  @Scenario
  void twoAppendersOnOneLogger() {
    assertOnce(new Setup("a", "b").census("a").census("b"), "pair");
  }

  @Scenario
  void aStricterFilterOnTheRoot() {
    Setup setup = new Setup("strict").census("strict", "WARN").census("all").logger("lax", "all");
    assertOnce(setup, "lax");
  }

  @Scenario
  void aStricterFilterOnTheChild() {
    assertOnce(Setup.plain().census("strict", "WARN").logger("strict", "strict"), "strict");
  }

  @Scenario
  void behindAnAsyncAppender() {
    assertOnce(new Setup("async").census("census").async("async", "census"), "behind");
  }

  @Scenario
  void directlyAndBehindAnAsyncAppender() {
    assertOnce(Setup.plain().async("async", "census").logger("both", "async"), "both");
  }

  @Scenario
  void nonAdditive() {
    assertOnce(Setup.plain().nonAdditive("apart").logger("apart.deep"), "apart.deep.child");
  }

  @Scenario
  void nonAdditiveWithACensusOfItsOwn() {
    assertOnce(Setup.plain().nonAdditive("own", "census").nonAdditive("own.inner"), "own.inner");
    assertOnce(Setup.plain().nonAdditive("mine", "census"), "mine");
  }

  @Scenario
  void nonAdditiveUnderAnAsyncAppender() {
    assertOnce(
        new Setup("async").census("census").async("async", "census").nonAdditive("aside"), "aside");
  }

  @Scenario
  void nonAdditiveInCode() {
    framework.configure(Setup.plain());
    framework.logger("coded").info("Before");
    flush();
    framework.addNonAdditive("coded");
    framework.logger("coded").warn("After");
    assertThat(lines("coded")).containsExactly("WARN After: 1", "INFO Before: 1");
  }

  @Scenario
  void nonAdditiveWithoutNoticeIsFoundSoon() {
    framework.configure(Setup.plain().logger("silent"));
    framework.clearAdditivity("silent");
    await().until(() -> logsAndCounts("silent") > 0);
    flush();
    long before = counted("silent");
    times(100, i -> framework.logger("silent").info("Found"));
    flush();
    assertThat(counted("silent") - before).isEqualTo(100);
  }

  @Scenario
  void filtersApplyAlsoToNonAdditiveLoggers() {
    framework.configure(new Setup("c").census("c", "WARN").nonAdditive("filtered.apart"));
    burst("filtered");
    burst("filtered.apart");
    assertThat(lines("filtered")).containsExactly("WARN Slow {}: 2000", "WARN Slow {}: 2000");
  }

  @Scenario
  void anAppenderOnAChildCountsOnlyThatChild() {
    framework.configure(new Setup().census("c").logger("only.this", "c").logger("marker", "c"));
    framework.logger("only.this").info("Counted");
    framework.logger("only.that").info("Not counted");
    assertThat(lines("only")).containsExactly("INFO Counted: 1");
  }

  @Scenario
  void idsAreThoseOfTheStatementAlone() {
    framework.configure(Setup.plain());
    framework.logger("id").error("Order {} failed", 7, new IOException("disk"));
    framework.logger("id").info("Order " + System.nanoTime() + " shipped");
    assertThat(rows("id"))
        .extracting(row -> text(row, "id"))
        .containsExactly(
            Statement.literal("id", Level.ERROR, "Order {} failed", "java.io.IOException").hexId(),
            Statement.literal("id", Level.INFO, "Order <*> shipped", null).hexId());
  }

  @Scenario
  void thePapersTable() throws IOException {
    String rules =
        """
        types:
          - { name: message, logger: paper.message, weight: 6 }
          - { name: dmesg, logger: paper.dmesg, weight: 1 }
          - { name: nginx, logger: paper.nginx, weight: 3 }
        """;
    framework.configure(Setup.withRules(write("paper.yaml", rules)));
    List<Runnable> calls = new ArrayList<>();
    calls.addAll(Collections.nCopies(1300, () -> framework.logger("paper.message").info("A")));
    calls.addAll(Collections.nCopies(4600, () -> framework.logger("paper.dmesg").info("B")));
    calls.addAll(Collections.nCopies(600, () -> framework.logger("paper.nginx").info("C")));
    calls.addAll(Collections.nCopies(2700, () -> framework.logger("paper.nginx").info("D")));
    calls.addAll(Collections.nCopies(500, () -> framework.logger("paper.message").info("E")));
    calls.addAll(Collections.nCopies(300, () -> framework.logger("paper.nginx").info("F")));
    Collections.shuffle(calls, new Random(1));
    calls.forEach(Runnable::run);
    flush();
    assertThat(paperBy("events")).isEqualTo("B 4600, D 2700, A 1300, C 600, E 500, F 300");
    assertThat(paperBy("weight")).isEqualTo("D 8100, A 7800, B 4600, E 3000, C 1800, F 900");
    assertThat(rows("paper")).extracting(row -> number(row, "error")).containsOnly(0L);
  }

  private static String paperBy(String by) {
    List<JsonObject> rows = rowsIn(report(by), "paper");
    return String.join(
        ", ", rows.stream().map(row -> text(row, "template") + " " + number(row, by)).toList());
  }

  private long logsAndCounts(String logger) {
    framework.logger(logger).info("Found");
    return counted(logger);
  }

  /** The burst starts with the configuration's very first event. */
  private void assertOnce(Setup setup, String logger) {
    framework.configure(setup);
    burst(logger);
    finish();
    assertThat(lines(logger)).containsExactly("WARN Slow {}: 2000", "INFO Served {}: 2000");
  }

  private void burst(String logger) {
    Log log = framework.logger(logger);
    times(BURST, i -> log.info("Served {}", i));
    times(BURST, i -> log.warn("Slow {}", i));
  }
}

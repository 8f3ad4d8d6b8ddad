package dev.logcensus.stress.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.stress.ManualEngine;
import dev.logcensus.testkit.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A short life of a census with the tripwire armed, after which all must add up. */
public final class Ordeal implements Callable<Void> {
  static final String RULES =
      "epsilon: 0.1\ndistinct: {users: user}\nbreakdown: [user]\ntogether: {key: user}\n";

  private static final List<String> LITERALS =
      IntStream.range(0, 40).mapToObj(i -> Words.of(i).intern()).toList();
  private static final String FILLER = "1".repeat(500);
  private static final String BUILT = "built";

  private final ManualEngine rig = new ManualEngine();
  private final SplittableRandom random = new SplittableRandom(7);
  private final Map<String, Long> truth = new HashMap<>();
  private final Path rules;
  private final boolean withOverload;

  /** Log calls that were hit. Such a call may go uncounted. */
  private long doubtful;

  public Ordeal(Path rules, boolean withOverload) {
    this.rules = rules;
    this.withOverload = withOverload;
  }

  @Override
  public Void call() throws Exception {
    for (int second = 0; second < 2; second++) {
      log(LITERALS.get(0), LITERALS.get(0), 700);
      survive(() -> rig.pass(1000));
    }
    survive(() -> rig.engine().watch(RulesSource.locate(rules.toString(), null)));
    for (int round = 0; round < 3; round++) {
      logMixed();
      survive(() -> rig.pass(10_000));
      survive(() -> rig.engine().read(Window.MINUTE));
    }
    if (withOverload) {
      overload();
    }
    truth.put("Recovered", 3L);
    for (int i = 0; i < 3; i++) {
      rig.log("shop", Level.WARN, "Recovered", Map.of());
    }
    for (Window window : List.of(Window.ALL, Window.HOUR)) {
      // On another thread, which finds out if the lock was left locked.
      Snapshot read = CompletableFuture.supplyAsync(() -> rig.engine().read(window)).get();
      check(SnapshotCodec.decode(SnapshotCodec.encode(read)).summary());
    }
    return null;
  }

  private void logMixed() {
    for (int i = 0; i < 60; i++) {
      String literal = LITERALS.get(random.nextInt(1 + random.nextInt(LITERALS.size())));
      log(literal, literal, 1);
    }
    for (int i = 0; i < 8; i++) {
      log(BUILT, "Welcome back, " + Words.of(random.nextInt(1000)) + " and good day", 1);
    }
  }

  /** Fills the queue, and idles until the counters are gone. */
  private void overload() {
    for (int i = 0; i < 10_500; i++) {
      log(BUILT, FILLER + i, 1);
    }
    for (int i = 0; i < 500; i++) {
      truth.merge(BUILT, 1L, Long::sum);
      String logger = "shed." + Words.of(i);
      doubtful += survive(() -> rig.log(logger, Level.INFO, "Shed " + logger, Map.of())) ? 0 : 1;
    }
    for (int second = 0; second < 72; second++) {
      survive(() -> rig.pass(1000));
    }
  }

  private void log(String statement, String text, int times) {
    truth.merge(statement, (long) times, Long::sum);
    Map<String, String> context = Map.of("user", Words.of(random.nextInt(30)));
    for (int i = 0; i < times; i++) {
      doubtful += survive(() -> rig.log("shop", Level.INFO, text, context)) ? 0 : 1;
    }
  }

  private static boolean survive(Runnable step) {
    Tripwire.arm(true);
    try {
      step.run();
      return true;
    } catch (VirtualMachineError injected) {
      return false;
    } finally {
      Tripwire.arm(false);
    }
  }

  private void check(Summary summary) {
    long logged = truth.values().stream().mapToLong(Long::longValue).sum();
    Figures total = summary.totals().sum();
    assertThat(total.events()).as("events").isBetween(logged - doubtful, logged);
    Figures listed =
        summary.rows().stream().map(Row::counted).reduce(summary.shed(), Figures::plus);
    assertThat(listed.minus(total)).as("rows and shed beyond the total").isEqualTo(Figures.ZERO);
    if (!Tripwire.hasTripped()) {
      assertThat(rig.engine().faults().count()).as("internal errors").isZero();
    } else if (!withOverload && summary.shed().events() > 0) {
      assertThat(rig.engine().faults().count()).as("internal errors").isPositive();
    }

    Map<String, Row> rows = new HashMap<>();
    summary.rows().forEach(row -> assertThat(rows.put(row.statement().template(), row)).isNull());
    long unlisted = summary.unlistedAtMost("shop", Level.INFO).events();
    for (String literal : LITERALS) {
      Row row = rows.get(literal);
      long least = row == null ? 0 : row.counted().events();
      long most = row == null ? unlisted : row.upper().events();
      assertThat(truth.getOrDefault(literal, 0L)).as(literal).isBetween(least, most + doubtful);
    }
    assertThat(rows).as("rows").containsKey("Recovered");
  }
}

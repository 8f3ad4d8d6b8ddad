package dev.logcensus.internal.engine;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Share;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.testkit.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltTextTest {
  @TempDir Path folder;
  private final TestCensus census = new TestCensus();

  @Test
  void aLiteralStaysAsWrittenBesideItsBuiltTwin() {
    for (int i = 0; i < 40; i++) {
      census.log("a", INFO, "Took step " + (i + 1000));
    }
    census.log("a", INFO, "Took step 7");

    assertThat(census.rows())
        .extracting(row -> row.statement().template(), row -> row.statement().isLiteral())
        .containsExactly(tuple("Took step <*>", false), tuple("Took step 7", true));
  }

  @Test
  void aRareLiteralIsToldFromTheFloodAroundIt() {
    for (int i = 0; i < 5000; i++) {
      census.log("a", INFO, i == 2500 ? "Pool of 8 is empty" : "Took step " + i);
    }
    assertThat(census.rows().get(1).statement().template()).isEqualTo("Pool of 8 is empty");
  }

  @Test
  void oneBuiltStringLoggedAgainAndAgainIsNoLiteral() {
    census.log("a", INFO, "Mail to " + word(1) + "@example.com", 5000);

    assertThat(census.rows())
        .extracting(row -> row.statement().template(), row -> row.counted().events())
        .containsExactly(tuple("Mail to <*>@example.com", 5000L));
  }

  @Test
  void anExceptionsMessageIsInNoTemplateAndNoVariant() {
    Exception cause = new IllegalStateException("Zelda has moved");
    Exception thrown = new IllegalStateException("Nobody called Zelda lives here", cause);
    String message = thrown.getMessage();
    List<String> texts =
        List.of(
            message,
            "Failed: " + message + " as " + message,
            "1".repeat(486) + " " + message,
            "Gave up since " + cause.getMessage());
    for (String text : texts) {
      census.log("com.shop", ERROR, new Event(atRunTime(text), thrown, Map.of()));
    }

    assertThat(census.rows())
        .extracting(row -> row.statement().template(), row -> row.counted().events())
        .containsExactly(tuple("<*>", 4L));
    assertThat(variants())
        .contains("Failed: <*> as <*>", "Gave up since <*>")
        .noneMatch(variant -> variant.contains("Zelda"));
  }

  @Test
  void theRulesAddMasksToVariantsAndCanWithholdThem() {
    census.rules(folder, "masks: ['Project [A-Z][a-z]+']");
    census.log("com.shop", INFO, reversed("gnisseK tcejorP denepO"));
    assertThat(variants()).containsExactly("Opened <*>");

    census.rules(folder, "builtText: withhold");
    census.log("com.shop", INFO, reversed("ti desolC"));
    assertThat(variants()).isEmpty();
  }

  @Test
  void variantsOfAFloodHaveTheirSharesThoughFewAreMined() {
    SplittableRandom random = new SplittableRandom(8);
    List<String> queries =
        List.of(
            reversed("=di erehw sresu morf eman tceles"),
            reversed("=di erehw sredro morf latot tceles"));
    // The samples are random. With this many, the share's bounds are five standard errors away.
    for (int i = 0; i < 800_000; i++) {
      census.log("com.shop", INFO, queries.get(random.nextInt(5) == 0 ? 0 : 1) + i);
      census.pass(i % 50_000 == 100 ? 1000 : 0);
    }

    Summary all = census.engine.read(Window.ALL).summary();
    assertThat(all.shed()).isEqualTo(Figures.ZERO);
    assertThat(all.variants().of(all.rows().get(0).statement()).get(0).share())
        .isBetween(0.76, 0.84);
  }

  @Test
  void theWholeOfAHugeMessageCountsAsBytes() {
    census.log("a", INFO, "Body: " + "x".repeat(1_000_000), 3);
    census.log("b", INFO, "订单".repeat(50_000));

    assertThat(census.rows().get(0).counted()).isEqualTo(new Figures(3, 3_000_018, 3));
    assertThat(census.rows().get(1).counted().bytes()).isBetween(299_000L, 301_000L);
  }

  @Test
  void aBurstOfTheLongestMessagesShedsNothing() {
    for (int i = 0; i < 10_000; i++) {
      census.log("a", INFO, "Order " + i + " lorem ipsum".repeat(100));
    }
    Report report = census.report(Window.ALL, Order.EVENTS);
    assertThat(report.summary().shed()).isEqualTo(Figures.ZERO);
    assertThat(report.rows().get(0).counted().events()).isEqualTo(10_000);
  }

  @Test
  void aFloodPastTheSummarizerIsStillNamedFirstAndHidesNoError() {
    census.log("steady", INFO, "A busy literal", 150_000);
    for (int i = 0; i < 300_000; i++) {
      census.log("flood", INFO, "Retrying order " + i);
    }
    census.log("flood", ERROR, "Gave up after " + word(1).length());
    census.log("steady", INFO, "A busy literal", 50_000);

    Report report = census.report(Window.ALL, Order.EVENTS);
    Row flood = report.rows().get(0);
    assertThat(flood.statement().template()).isEqualTo("Retrying order <*>");
    assertThat(flood.counted().events()).isLessThan(150_000);
    assertThat(flood.upper().events()).isEqualTo(300_000);
    assertThat(report.rows().subList(1, 3))
        .extracting(row -> row.counted().events(), row -> row.error().events())
        .containsExactly(tuple(200_000L, 0L), tuple(1L, 0L));
    assertThat(report.total().events()).isEqualTo(500_001);
    assertThat(report.other()).isEqualTo(Figures.ZERO);
  }

  @Test
  void generatedLoggersMakeOneExactRowThoughNobodyDrains() {
    census.rules(folder, "types: [{name: jobs, logger: job, weight: 3}]");
    for (int i = 0; i < 200_000; i++) {
      census.log("job." + i, WARN, "Job is late");
    }
    Report report = census.report(Window.ALL, Order.WEIGHT);
    assertThat(report.summary().shed().events()).isZero();
    assertThat(report.summary().totals().of("jobs", WARN))
        .isEqualTo(new Figures(200_000, 2_200_000, 600_000));
    assertThat(report.rows())
        .extracting(row -> row.statement().logger(), row -> row.upper().events())
        .containsExactly(tuple("job.<*>", 200_000L));
  }

  @Test
  void theRulesMayTellGeneratedLoggersApart() {
    census.log("job.17", WARN, "Job is late");
    census.log("job.18", WARN, "Job is late");
    census.rules(folder, "types: [{name: vip, logger: job.18, weight: 3}]");
    for (int i = 0; i < 100; i++) {
      census.log("job." + i, WARN, "Job is late");
    }

    Summary all = census.engine.read(Window.ALL).summary();
    assertThat(all.totals().of("vip").events()).isOne();
    assertThat(all.rows()).extracting(row -> row.counted().events()).containsExactly(102L);
  }

  @Test
  void boundsHoldAcrossEvictionsSheddingAndMerges() {
    for (int seed = 0; seed < 4; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Map<String, Long> exact = new HashMap<>();
      Summary merged = new Summary();
      for (int jvm = 0; jvm < 3; jvm++) {
        TestCensus one = new TestCensus().rules(folder, "epsilon: 0.1");
        int events = seed == 0 && jvm == 0 ? 150_000 : jvm == 1 ? 12 : 3000;
        for (int i = 0; i < events; i++) {
          String name = word(random.nextInt(5000));
          if (random.nextBoolean()) {
            one.log("a", INFO, "Signed in as " + name);
            exact.merge("Signed in as <*>", 1L, Long::sum);
          } else {
            one.log("a", INFO, "Basket of " + name + " expired");
            exact.merge("Basket of <*> expired", 1L, Long::sum);
          }
          one.log("b", INFO, word(random.nextInt(500)).intern());
          one.pass(events < 100_000 && random.nextInt(20) == 0 ? 1000 : 0);
        }
        merged.add(one.engine.read(Window.ALL).summary());
      }

      List<Row> built = merged.rows().stream().filter(row -> !row.statement().isLiteral()).toList();
      assertThat(built).hasSize(2);
      built.forEach(
          row ->
              assertThat(exact.get(row.statement().template()))
                  .isBetween(row.counted().events(), row.upper().events()));
      assertThat(merged.totals().sum().events())
          .isEqualTo(2 * exact.values().stream().mapToLong(Long::longValue).sum());
    }
  }

  private List<String> variants() {
    Summary all = census.engine.read(Window.ALL).summary();
    return all.variants().of(all.rows().get(0).statement()).stream().map(Share::item).toList();
  }

  /** Text that is in no class file. */
  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  /** Equal text, whose making cannot be followed in the class file. */
  private static String atRunTime(String text) {
    return new String(text.getBytes(UTF_8), UTF_8);
  }

  @Test
  void anEventThatComesWhileItsWordsHaveTheirStackTakenIsNotShed() throws InterruptedException {

    Thread first =
        new Thread(() -> census.log("bank", INFO, "Attempt " + Words.of(1).length() + " failed")) {
          private boolean hasRaced;

          /** It is asked between the walk and the sending of its result. */
          @Override
          public ClassLoader getContextClassLoader() {
            if (!hasRaced
                && StackWalker.getInstance()
                    .walk(all -> all.anyMatch(it -> it.getClassName().endsWith(".CallStack")))) {
              hasRaced = true;
              census.log("bank", INFO, "Attempt " + Words.of(2).length() + " failed");
              census.pass(2000);
            }
            return super.getContextClassLoader();
          }
        };
    first.start();
    first.join();

    assertThat(census.rows()).extracting(row -> row.counted().events()).containsExactly(2L);
  }
}

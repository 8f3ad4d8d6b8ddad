package dev.logcensus.internal.rules;

import static dev.logcensus.internal.rules.Yamls.parse;
import static dev.logcensus.internal.statement.Level.DEBUG;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.logcensus.internal.statement.Level;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RulesTest {
  private final Rules shop;

  RulesTest() throws Exception {
    shop = parse(Files.readAllBytes(Yamls.EXAMPLE));
  }

  @Test
  void defaultsGoByLevel() {
    assertThat(Level.ALL.stream().map(level -> Rules.DEFAULT.classify("a", level).weight()))
        .containsExactly(1L, 1L, 1L, 10L, 100L);
    assertThat(Rules.DEFAULT.types())
        .extracting(LogType::name)
        .containsExactly("error", "warn", "other");
  }

  @Test
  void theExampleClassifiesAsItsCommentsSay() {
    assertThat(shop.classify("com.shop.health.Probe", INFO).ignored()).isTrue();
    assertThat(shop.classify("com.shop.health.Probe", ERROR).name()).isEqualTo("error");
    assertThat(shop.classify("com.shop.payments.CardRepository", ERROR))
        .isEqualTo(new LogType("payments", 500, false))
        .isSameAs(shop.type("payments"));
    assertThat(shop.classify("com.shop.cart.CartRepository", WARN).name()).isEqualTo("database");
    assertThat(shop.classify("com.shop.paymentsx", WARN).name()).isEqualTo("warn");
    assertThat(shop.classify("org.apache.kafka.Fetcher", WARN).weight()).isEqualTo(2);
    assertThat(shop.classify("org.apache.kafka.Fetcher", ERROR).weight()).isEqualTo(100);
    assertThat(shop.types())
        .extracting(LogType::name)
        .containsExactly("probes", "payments", "database", "kafka", "error", "warn", "other");
  }

  @Test
  void loggerPatternsAgreeWithARegularExpression() {
    SplittableRandom random = new SplittableRandom(7);
    for (int i = 0; i < 5_000; i++) {
      String pattern = word(random, "ab.**", 5);
      String logger = word(random, "aab.$", 8);
      String regex = pattern.replace(".", "\\.").replace("*", ".*") + "([.$].*)?";
      assertThat(new LoggerPattern(pattern).matches(logger))
          .as("%s on %s", pattern, logger)
          .isEqualTo(Pattern.matches(regex, logger));
    }
  }

  @Test
  void rootAndNoLoggerMeanAll() throws Exception {
    Rules rules = parse("types: [{name: a, logger: root, levels: [DEBUG]}, {name: b}]");
    assertThat(rules.classify("", DEBUG).name()).isEqualTo("a");
    assertThat(rules.classify("x.y", ERROR)).isEqualTo(new LogType("b", 1, false));
  }

  @Test
  void aRuleWithADefaultsNameSetsItsWeight() throws Exception {
    Rules rules = parse("types: [{name: error, weight: 900}, {name: warn, logger: a, weight: 7}]");
    assertThat(rules.classify("a", INFO)).isSameAs(rules.classify("b", WARN));
    assertThat(rules.classify("b", WARN).weight()).isEqualTo(7);
    assertThat(rules.classify("b", ERROR).weight()).isEqualTo(900);
    assertThat(rules.classify("b", INFO).name()).isEqualTo("other");
    assertThat(rules.types()).hasSize(3);
    assertThat(parse("types: [{name: error, logger: a}]").classify("b", ERROR).weight())
        .isEqualTo(100);
  }

  @Test
  void explainsMatchesAndNearMisses() throws Exception {
    Rules rules =
        parse(
            "types:\n- {name: pay, logger: a, level: WARN, weight: 5}\n- {name: probe, logger: '*.up', ignore: true}");
    assertThat(rules.explain("a.B", ERROR))
        .isEqualTo(
            "a.B at ERROR has type 'pay', weight 5. Rule 1 ('pay', line 2) is the first match: the logger is a child of a, and the level is in [WARN, ERROR].");
    assertThat(rules.explain("a", INFO))
        .isEqualTo(
            "a at INFO has type 'other', weight 1. Rule 1 ('pay', line 2) covers the logger, but only at [WARN, ERROR]. No rule matches, so the default for INFO applies.");
    assertThat(rules.explain("b.up", INFO)).contains("ignored", "line 3", "matches *.up");
  }

  @Test
  void weightsCanBeOverriddenAndAdded() {
    Rules changed = shop.withWeights(Map.of("payments", 7L, "warn", 3L, "probes", 2L, "new", 9L));
    assertThat(changed.classify("com.shop.payments", WARN).weight()).isEqualTo(7);
    assertThat(changed.classify("x", WARN).weight()).isEqualTo(3);
    assertThat(changed.type("probes").ignored()).isTrue();
    assertThat(changed.types()).contains(new LogType("new", 9, false));
    assertThat(shop.type("new")).isNull();
    assertThat(shop.type("payments").weight()).isEqualTo(500);
    assertThatIllegalArgumentException().isThrownBy(() -> shop.withWeights(Map.of("a", 0L)));
    assertThatIllegalArgumentException().isThrownBy(() -> shop.withWeights(Map.of("a\n", 1L)));
  }

  @Test
  void classifyingAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long weight = shop.classify("com.shop.cart.Cart", WARN).weight();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      weight += shop.classify("com.shop.cart.Cart", WARN).weight();
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(allocated).as("less than a byte a call").isLessThan(10_000);
    assertThat(weight).isEqualTo(100_010);
  }

  private static String word(SplittableRandom random, String alphabet, int maxLength) {
    StringBuilder word = new StringBuilder();
    for (int left = 1 + random.nextInt(maxLength); left > 0; left--) {
      word.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return word.toString();
  }
}

package dev.logcensus.stress.soak;

import dev.logcensus.testkit.Words;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Makes log calls of every kind for the soak test, and counts them exactly. Thread-safe. */
final class Traffic {
  static final String SOLD = "Sold {} to {}";
  static final String SHIPPED = "Order <*> shipped to <*>";
  static final String DECLINED = "Card {} declined";

  private static final Logger SHOP = LoggerFactory.getLogger("shop");
  private static final Logger PAYMENTS = LoggerFactory.getLogger("shop.payments");
  private static final Logger PROBES = LoggerFactory.getLogger("probes");
  private static final List<Logger> MODULES =
      IntStream.range(0, 400).mapToObj(i -> LoggerFactory.getLogger(Words.of(i))).toList();

  /** There are more of these than the counter table holds. */
  private static final List<String> LITERALS =
      IntStream.range(0, 12_000).mapToObj(i -> (Words.of(i) + " took {} ms").intern()).toList();

  private static final String PAYLOAD = "0123456789".repeat(70);

  /** The exact counts by level, and by template for those that have a constant here. */
  private final Map<String, LongAdder> truth = new ConcurrentHashMap<>();

  long logged(String levelOrTemplate) {
    return counterOf(levelOrTemplate).sum();
  }

  /** What one request logs. */
  void serve(SplittableRandom random) {
    MDC.put("user", "u" + random.nextInt(1_000_000));
    MDC.put("tenant", Words.of(skewed(random, 500)));
    MDC.put("trace", Long.toHexString(random.nextLong()));
    for (int i = 0; i < 20; i++) {
      SHOP.info(SOLD, i, "a customer");
    }
    int literal = skewed(random, LITERALS.size());
    Logger module = MODULES.get(literal % MODULES.size());
    module.info(LITERALS.get(literal), random.nextInt(1000));
    PROBES.info("Alive");
    SHOP.info("Order " + random.nextInt() + " shipped to " + Words.of(random.nextInt(100_000)));
    module.info("{}", gibberish(random));
    count("INFO", 24);
    count(SOLD, 20);
    count(SHIPPED, 1);
    if (random.nextInt(4) == 0) {
      PAYMENTS.warn(DECLINED, random.nextLong());
      module.warn(gibberish(random));
      count("WARN", 2);
      count(DECLINED, 1);
    }
    if (random.nextInt(20) == 0) {
      Exception cause = new IllegalArgumentException("No account " + random.nextInt());
      PAYMENTS.error("Refund failed: " + cause.getMessage(), new IllegalStateException(cause));
      count("ERROR", 1);
    }
    MDC.clear();
  }

  /** More long text than the queue holds, as fast as it can be made. */
  void burst(SplittableRandom random) {
    int events = 20_000;
    for (int i = 0; i < events; i++) {
      SHOP.info("Payload " + random.nextInt() + " " + PAYLOAD);
    }
    count("INFO", events);
  }

  /** Text of ever new shapes, for which the code has no template. */
  private static String gibberish(SplittableRandom random) {
    StringBuilder text = new StringBuilder();
    for (int words = random.nextInt(2, 12); words > 0; words--) {
      text.append(Words.of(random.nextInt(100_000))).append(' ');
    }
    return text.toString();
  }

  private static int skewed(SplittableRandom random, int bound) {
    return (int) Math.pow(bound, random.nextDouble()) - 1;
  }

  private void count(String key, int events) {
    counterOf(key).add(events);
  }

  private LongAdder counterOf(String key) {
    return truth.computeIfAbsent(key, absent -> new LongAdder());
  }
}

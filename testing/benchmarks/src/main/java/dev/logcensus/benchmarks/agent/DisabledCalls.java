package dev.logcensus.benchmarks.agent;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import dev.logcensus.benchmarks.calls.CallBenchmark;
import java.io.IOException;
import org.apache.logging.log4j.LogManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Times calls below the logger's level in Logback, Log4j 2 and java.util.logging, with and without
 * the agent.
 */
@Fork(value = 1, jvmArgsPrepend = SelfAttach.ALLOW)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters
public class DisabledCalls extends CallBenchmark {
  @Param({"none", "agent"})
  public String counting;

  private final ch.qos.logback.classic.Logger logback = new LoggerContext().getLogger("shop");
  private final org.apache.logging.log4j.Logger log4j = LogManager.getLogger("shop");
  private final java.util.logging.Logger jul = java.util.logging.Logger.getLogger("shop");

  @Setup
  public void setUp() throws IOException {
    counting = SelfAttach.ifWanted(counting, rulesFile());
    logback.setLevel(Level.INFO);
  }

  @Benchmark
  public void call() {
    logback.debug("Order {} shipped", folder);
    log4j.debug("Order {} shipped", folder);
    jul.log(java.util.logging.Level.FINE, "Order {0} shipped", folder);
  }
}

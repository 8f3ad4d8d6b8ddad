package dev.logcensus.benchmarks.agent;

import dev.logcensus.benchmarks.calls.CallBenchmark;
import dev.logcensus.testkit.LogCorpus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.log4j.varia.NullAppender;
import org.jboss.logmanager.LogContext;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Times log calls with constant formats in the frameworks that only the agent supports. Nothing is
 * written.
 */
@Fork(value = 1, jvmArgsPrepend = SelfAttach.ALLOW)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters
public class AgentOtherCalls extends CallBenchmark {
  @Param({"none", "agent"})
  public String counting;

  @Param({"jul", "jboss", "reload4j"})
  public String framework;

  private final List<Runnable> calls = new ArrayList<>();

  @Setup
  public void setUp() throws IOException {
    counting = SelfAttach.ifWanted(counting, rulesFile());
    org.apache.log4j.Logger.getRootLogger().addAppender(new NullAppender());
    LogCorpus.readOrGenerate(folder).forEach(line -> calls.add(callOf(line)));
    Collections.shuffle(calls, new Random(1));
  }

  @Benchmark
  public void call(Cursor cursor) {
    next(cursor, calls).run();
  }

  private Runnable callOf(LogCorpus.Line line) {
    String format = line.template().replace("<*>", "{0}").intern();
    if (framework.equals("reload4j")) {
      org.apache.log4j.Logger logger = org.apache.log4j.Logger.getLogger(line.logger());
      return () -> logger.info(format);
    }
    Logger logger =
        framework.equals("jul")
            ? Logger.getLogger(line.logger())
            : LogContext.getSystemLogContext().getLogger(line.logger());
    logger.setUseParentHandlers(false);
    Object[] arguments = line.arguments();
    return () -> logger.log(Level.INFO, format, arguments);
  }
}

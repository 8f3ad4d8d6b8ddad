package dev.logcensus.benchmarks.agent;

import dev.logcensus.benchmarks.calls.LogbackCalls;
import java.io.IOException;
import org.openjdk.jmh.annotations.Fork;

/**
 * Runs {@link LogbackCalls} with the agent as one more way of counting: {@code -p
 * counting=none,logcensus,agent}.
 */
@Fork(value = 1, jvmArgsPrepend = SelfAttach.ALLOW)
public class AgentLogbackCalls extends LogbackCalls {
  /** The agent replaces no appender, so neither may the appender that it is compared with. */
  @Override
  protected boolean keepsEmptyAppender() {
    return true;
  }

  @Override
  public void setUp() throws IOException {
    counting = SelfAttach.ifWanted(counting, rulesFile());
    super.setUp();
  }
}

package dev.logcensus;

import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.appender.RunningAgent;
import java.util.List;

/**
 * Reads the census of this JVM's logging.
 *
 * <pre>{@code
 * for (RankedStatement row : LogCensus.top(TimeWindow.FIVE_MINUTES, RankBy.BYTES, 10).rows()) {
 *   System.out.println(row.bytes() + " " + row.statement().template());
 * }
 * }</pre>
 *
 * <p>This class starts no census. It reads the agent's while an agent is attached, and otherwise
 * that of the appenders in this class loader. It does not use JMX. Any thread may call it.
 */
public final class LogCensus {
  private LogCensus() {}

  /** Returns whether an appender or the agent is counting events now. */
  public static boolean isCounting() {
    return RunningAgent.activeCensus().isCounting();
  }

  /**
   * Ranks the statements of a window. The result includes every event that reached the census
   * before this call, and is empty if nothing was ever counted.
   *
   * @param window the stretch of time to rank
   * @param by what to rank by
   * @param limit the most rows to return
   * @throws IllegalArgumentException if {@code limit} is less than 1
   */
  public static Ranking top(TimeWindow window, RankBy by, int limit) {
    List<String> forms = RunningAgent.activeCensus().ranking(window.label(), by.label(), limit);
    return new Ranking(forms.get(0), forms.get(1));
  }

  /**
   * Calls the listener for new and surging statements from now on, until the subscription is
   * closed. It may be added before any census runs, and lasts through reconfigurations of the
   * logging framework and through attaching and detaching the agent.
   *
   * @param listener is held strongly until then
   */
  public static Subscription listen(StatementListener listener) {
    return Subscription.open(requireNonNull(listener, "listener"));
  }
}

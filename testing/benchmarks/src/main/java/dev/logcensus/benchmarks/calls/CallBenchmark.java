package dev.logcensus.benchmarks.calls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The base class of the JMH benchmarks of log calls, with the parameters that all frameworks share.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 10, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {
      "-Xms1g",
      "-Xmx1g",
      "-XX:+AlwaysPreTouch",
      // Otherwise some forks optimize the event away, which never happens with a real appender.
      "-XX:CompileCommand=quiet",
      "-XX:CompileCommand=dontinline,*::doAppend(Ljava/lang/Object;)V"
    })
@SuppressWarnings("NullAway.Init") // JMH sets the parameters
public abstract class CallBenchmark {
  /** The kinds of call. */
  public enum CallKind {
    LITERAL,
    BUILT,
    EXCEPTION,
    /** A constant format, with a user id in the MDC whose distinct values are counted. */
    MDC
  }

  final Exception failure = new IllegalStateException("The pool is closed");

  /** A folder of tab-separated logs; empty for a generated corpus. */
  @Param("")
  public String folder;

  /** For the generated corpus. */
  @Param("300")
  public int statements;

  @Param("LITERAL")
  public CallKind kind;

  /** What the application does between two calls, in JMH's tokens. It sets the rate of events. */
  @Param("0")
  public long work;

  /** One thread's place in the corpus. */
  @State(Scope.Thread)
  public static class Cursor {
    private static final int EVENTS_IN_A_REQUEST = 8;
    private static final List<String> USERS =
        IntStream.range(0, 50_000).mapToObj(number -> "user-" + number).toList();

    private static final int MIDDLE = 32;

    /** JMH pads a state only behind its fields, and the collector may put shared data in front. */
    private final int[] padded = new int[2 * MIDDLE];

    /** JMH calls this. */
    public Cursor() {
      padded[MIDDLE] = ThreadLocalRandom.current().nextInt(1000);
    }

    <T> T next(List<T> calls) {
      int at = padded[MIDDLE] + 1 < calls.size() ? padded[MIDDLE] + 1 : 0;
      padded[MIDDLE] = at;
      return calls.get(at);
    }

    boolean beginsRequest() {
      return padded[MIDDLE] % EVENTS_IN_A_REQUEST == 0;
    }

    String user() {
      return USERS.get(ThreadLocalRandom.current().nextInt(USERS.size()));
    }
  }

  protected <T> T next(Cursor cursor, List<T> calls) {
    if (work > 0) {
      Blackhole.consumeCPU(work);
    }
    return cursor.next(calls);
  }

  boolean hasUsers() {
    return kind == CallKind.MDC;
  }

  static Path temporaryFile(String ending) throws IOException {
    Path file = Files.createTempFile("logcensus", ending);
    file.toFile().deleteOnExit();
    return file;
  }

  /** Whether a counting appender stands beside the empty one, and not in its place. */
  protected boolean keepsEmptyAppender() {
    return false;
  }

  protected String rulesFile() throws IOException {
    String rules = hasUsers() ? "distinct: {users: " + Peers.USER_KEY + "}" : "epsilon: 0.001";
    return Files.writeString(temporaryFile(".yaml"), rules).toString();
  }
}

package dev.logcensus.benchmarks.template;

import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures how many messages a second {@link TemplateMiner} turns into templates on one core,
 * compared with regular expressions.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class TemplateMining {
  /** A folder of labelled logs; without one, lines are generated. */
  @Param("")
  public String folder = "";

  private final TemplateMiner miner = new TemplateMiner();
  private final RegexMasker peer = new RegexMasker();
  private CorpusEvent[] events = {};
  private int next;

  @Setup
  public void setUp() {
    List<Line> lines = new ArrayList<>(LogCorpus.readOrGenerate(folder));
    Collections.shuffle(lines, new Random(1));
    events = lines.stream().map(CorpusEvent::of).toArray(CorpusEvent[]::new);
  }

  @Benchmark
  public Statement miner() {
    return nextEvent().derive(miner);
  }

  /** Masking alone: the peer is not charged for finding the statement. */
  @Benchmark
  public String regex() {
    return peer.mask(nextEvent().text());
  }

  private CorpusEvent nextEvent() {
    next = next + 1 == events.length ? 0 : next + 1;
    return events[next];
  }
}

package dev.logcensus.benchmarks.accuracy;

import dev.logcensus.internal.code.ClassPathIndex;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.programs.Program;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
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

/** Measures the time to match a message against a hundred templates of Kafka's broker. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class TemplateMatching {
  private static final int TEMPLATES = 100;
  private static final List<String> CLASSES =
      List.of("kafka.server.ReplicaManager", "kafka.cluster.Partition", "kafka.log.LogManager");

  /** What a facade puts before each text. */
  @Param({"", "[ReplicaManager broker=1] "})
  public String prefix = "";

  /** The length of each text's last value. */
  @Param({"8", "1000000"})
  public int lastValue;

  private final String[] texts = new String[TEMPLATES];
  private TemplateMatcher matcher = TemplateMatcher.EMPTY;
  private int next;

  @Setup
  public void learn() throws IOException {
    TemplateFinder finder = new TemplateFinder(Throwable::printStackTrace);
    int count = 0;
    try (ClassPathIndex classes = new ClassPathIndex(Program.KAFKA.classPath())) {
      for (String name : CLASSES) {
        for (Finding statement : finder.statementsOf(classes, name)) {
          String template = statement.template();
          int last = template.lastIndexOf(Statement.VARIABLE);
          if (count < TEMPLATES && last > 0) {
            String text =
                prefix
                    + template.substring(0, last).replace(Statement.VARIABLE, "orders-2")
                    + template.substring(last).replace(Statement.VARIABLE, "7".repeat(lastValue));
            for (Level level : Level.ALL) {
              Message message = new Message(name, level, Message.abridge(text), List.of());
              Finding found = finder.find(classes, message);
              if (found.template().equals(template)) {
                matcher = finder.extend(matcher, classes, message, found, false);
              }
            }
            texts[count++] = text;
          }
        }
      }
    }
    if (count < TEMPLATES) {
      throw new IllegalStateException("The classes have only " + count + " built statements");
    }
  }

  @Benchmark
  public @Nullable Finding match() {
    next = next == TEMPLATES - 1 ? 0 : next + 1;
    return matcher.match(texts[next], false);
  }
}

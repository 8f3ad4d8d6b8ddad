package dev.logcensus.fleet.trials;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.aggregate.CensusListener;
import dev.logcensus.internal.aggregate.History;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.InvalidRulesException;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesParser;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.LogCorpus;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One service's logging, as a forwarder's records and as a JVM's snapshots. */
final class Workload {
  static final int EVENTS_A_MINUTE = 60_000;

  private final List<LogCorpus.Line> lines;
  private final Map<LogCorpus.Line, Statement> statements = new HashMap<>();
  private final Random random = new Random(1);

  Workload(List<LogCorpus.Line> lines) {
    this.lines = lines;
  }

  /** The fields of Fluent Bit without its Kubernetes filter, which would triple the size. */
  List<byte[]> records(int count, int services) {
    List<byte[]> records = new ArrayList<>();
    Instant start = Instant.now();
    for (int i = 0; i < count; i++) {
      LogCorpus.Line line = lines.get(random.nextInt(lines.size()));
      int host = random.nextInt(10 * services);
      JsonObject record = new JsonObject();
      record.addProperty("@timestamp", start.plusMillis(i).toString());
      record.addProperty("level", line.level());
      record.addProperty("logger", line.logger());
      record.addProperty("message", line.message());
      record.addProperty("service", "service-" + host % services);
      record.addProperty("host", "host-" + host);
      records.add(record.toString().getBytes(UTF_8));
    }
    return records;
  }

  /** The files of a JVM's first minutes at 1,000 events a second, from the JVM's own history. */
  List<Snapshot> files(int minutes) throws InvalidRulesException {
    Samples.Clock clock = new Samples.Clock();
    Rules rules = RulesParser.parse("snapshots: { directory: x }".getBytes(UTF_8), "", Path.of(""));
    History history = new History(clock, new CensusListener() {}, new Faults());
    history.use(rules);
    List<Snapshot> files = new ArrayList<>();
    for (int second = 1; second <= 60 * minutes; second++) {
      Summary piece = new Summary(rules.epsilon());
      for (int i = 0; i < EVENTS_A_MINUTE / 60; i++) {
        LogCorpus.Line line = lines.get(random.nextInt(lines.size()));
        Statement statement = statements.computeIfAbsent(line, Workload::statementOf);
        piece.add(
            statement,
            rules.classify(line.logger(), statement.level()),
            1,
            line.message().length());
      }
      clock.millis += 1000;
      history.add(piece);
      if (second % 60 == 0) {
        files.add(history.takeInterval(new Source("service", "host", 1)).get());
      }
    }
    return files;
  }

  private static Statement statementOf(LogCorpus.Line line) {
    return Statement.literal(
        line.logger(), Level.parse(line.level()).orElse(Level.INFO), line.format(), null);
  }
}

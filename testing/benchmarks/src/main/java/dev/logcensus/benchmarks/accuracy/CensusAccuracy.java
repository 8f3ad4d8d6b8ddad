package dev.logcensus.benchmarks.accuracy;

import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.programs.Launch;
import dev.logcensus.programs.Program;
import dev.logcensus.programs.SavedCensus;
import dev.logcensus.programs.Score;
import dev.logcensus.programs.Score.RowGroup;
import dev.logcensus.programs.truth.RecordedEvent;
import dev.logcensus.programs.truth.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs each real program under the packaged agent and appender, and scores the rows against the
 * call sites of the same run. Give it a folder to work in, or else a recording of any program and
 * the folder in which that program saved its census.
 */
public final class CensusAccuracy {
  private static final Path AGENT = Path.of("agent/target/logcensus-agent.jar");
  private static final Path APPENDER = Path.of("appender/target/logcensus-appender.jar");

  private CensusAccuracy() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 2) {
      report(args[1], Path.of(args[0]), SavedCensus.read(Path.of(args[1])));
      return;
    }
    for (Program program : Program.values()) {
      Path folder = Path.of(args[0], program.name());
      measure(program + ", agent", program.in(folder.resolve("agent")).agent(AGENT));
      if (program != Program.HADOOP) {
        measure(program + ", appender", program.in(folder.resolve("appender")).appender(APPENDER));
      }
      if (program == Program.KAFKA) {
        measure(
            program + ", appender behind async loggers",
            program.in(folder.resolve("async")).appender(APPENDER).asyncLoggers());
      }
    }
  }

  private static void measure(String name, Launch launch) throws IOException {
    launch.recordTruth().run();
    report(name, launch.truth(), launch.census());
  }

  private static void report(String name, Path recording, SavedCensus census) throws IOException {
    List<RecordedEvent> events = Recording.read(recording);
    Score score =
        Score.of(
            events,
            census.rows().stream().map(SavedCensus::forScore).toList(),
            RecordingReplay::isBuilt,
            CensusAccuracy::asCounted);
    System.out.printf(
        "%s: %s of %d events counted, %s shed%n  %s%n  %s%n",
        name,
        census.report().get("events"),
        events.size(),
        census.report().get("shed"),
        score,
        census.health());
    score.faults().forEach(fault -> System.out.println("    " + fault));
  }

  private static RowGroup asCounted(RowGroup group) {
    String exception = group.exception();
    return new RowGroup(
        GeneratedNames.logger(group.logger()),
        Level.parse(group.level()).orElseThrow().name(),
        exception == null ? null : GeneratedNames.className(exception));
  }
}

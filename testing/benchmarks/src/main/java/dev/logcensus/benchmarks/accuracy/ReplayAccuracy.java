package dev.logcensus.benchmarks.accuracy;

import dev.logcensus.internal.code.ClassPathIndex;
import dev.logcensus.programs.Launch;
import dev.logcensus.programs.Program;
import dev.logcensus.programs.Score;
import dev.logcensus.programs.truth.RecordedEvent;
import dev.logcensus.programs.truth.Recording;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Records each real program and replays its events through the template finder. Give it a folder to
 * work in, or else a recording of any program and that program's class path.
 */
public final class ReplayAccuracy {
  private ReplayAccuracy() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 2) {
      report(
          args[0],
          Path.of(args[0]),
          Stream.of(args[1].split(File.pathSeparator, -1)).map(Path::of).toList());
      return;
    }
    for (Program program : Program.values()) {
      Launch launch = program.in(Path.of(args[0], program.name())).recordTruth();
      launch.run();
      report(program.name(), launch.truth(), program.classPath());
    }
  }

  private static void report(String name, Path recording, List<Path> classPath) throws IOException {
    List<RecordedEvent> events = Recording.read(recording);
    try (ClassPathIndex classes = new ClassPathIndex(classPath)) {
      RecordingReplay replay = new RecordingReplay(classes, events);
      Score score = replay.score(events);
      System.out.printf("%s, %d events%n  %s%n  %s%n", name, events.size(), score, replay.costs());
      score.faults().forEach(fault -> System.out.println("    " + fault));
      System.out.printf(
          "  With no stack, as from a log file, %.1f%% of all statements get the same template%n",
          100 * replay.agreementOfFiles(events));
    }
  }
}

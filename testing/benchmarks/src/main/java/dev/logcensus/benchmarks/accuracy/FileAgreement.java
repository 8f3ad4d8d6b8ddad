package dev.logcensus.benchmarks.accuracy;

import dev.logcensus.cli.logs.LogSettings;
import dev.logcensus.cli.logs.Logs;
import dev.logcensus.internal.code.ClassPathIndex;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.programs.Launch;
import dev.logcensus.programs.Program;
import dev.logcensus.programs.truth.RecordedEvent;
import dev.logcensus.programs.truth.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Measures how well log files are read. It runs Spring Boot and Kafka, reads their log files with
 * their class paths, and prints the share of events that get the same row as when the recorded
 * formats and stacks are used.
 */
public final class FileAgreement {
  private static final int SHOWN = 12;

  private FileAgreement() {}

  /** Takes a folder to work in. A recording that is already there is used again. */
  public static void main(String[] args) throws IOException {
    compare("Boot", Program.BOOT, Program.BOOT.in(Path.of(args[0], "boot")));
    compare("Boot, ECS", Program.BOOT, Program.BOOT.in(Path.of(args[0], "boot-json")).json());
    compare("Kafka", Program.KAFKA, Program.KAFKA.in(Path.of(args[0], "kafka")));
  }

  private static void compare(String name, Program program, Launch launch) throws IOException {
    if (!Files.exists(launch.truth())) {
      launch.recordTruth().run();
    }
    List<RecordedEvent> events = Recording.read(launch.truth());
    Map<String, Long> missing = new HashMap<>();
    try (ClassPathIndex classes = new ClassPathIndex(program.classPath())) {
      RecordingReplay replay = new RecordingReplay(classes, events);
      for (RecordedEvent event : events) {
        missing.merge(
            key(
                GeneratedNames.logger(event.logger()),
                event.level(),
                replay.templateOf(event),
                event.exception()),
            1L,
            Long::sum);
      }
    }
    Summary read =
        Logs.snapshotOf(launch.log(), LogSettings.of(Rules.DEFAULT, null, program.classPath()))
            .summary();
    for (Row row : read.rows()) {
      Statement it = row.statement();
      missing.merge(
          key(it.logger(), it.level().name(), it.template(), it.exception()),
          -row.counted().events(),
          Long::sum);
    }
    long wrong =
        missing.values().stream().filter(count -> count > 0).mapToLong(count -> count).sum();
    Figures total = read.totals().sum();
    System.out.printf(
        Locale.ROOT,
        "%s: %.1f%% of %d events get the same row. Read %d events, and %d of %d bytes%n",
        name,
        100 - 100.0 * wrong / events.size(),
        events.size(),
        total.events(),
        total.bytes(),
        Files.size(launch.log()));
    missing.entrySet().stream()
        .filter(entry -> entry.getValue() != 0)
        .sorted(Comparator.comparingLong(entry -> -Math.abs(entry.getValue())))
        .limit(SHOWN)
        .forEach(
            entry ->
                System.out.printf(
                    Locale.ROOT, "  %+6d %s%n", -entry.getValue(), Printable.of(entry.getKey())));
  }

  private static String key(
      String logger, String level, String template, @Nullable String exception) {
    return String.join(" ", logger, level, template, exception == null ? "" : exception);
  }
}

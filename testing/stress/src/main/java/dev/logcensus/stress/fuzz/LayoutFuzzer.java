package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.logs.LogFile;
import dev.logcensus.cli.logs.LogSettings;
import dev.logcensus.cli.logs.Logs;
import dev.logcensus.internal.rules.InvalidRulesException;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesParser;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Window;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Fuzzes the reading of log files. Any file must be counted, or refused as binary. Its rows must be
 * printable, add up to its parts, and not depend on whether a line came from the cache.
 */
public final class LayoutFuzzer {
  private static final LogSettings CACHED =
      new LogSettings(Rules.DEFAULT, null, List.of(), ZoneOffset.UTC, 1);

  /** A mask that never matches changes no template, but has every line examined anew. */
  private static final LogSettings UNCACHED =
      new LogSettings(neverMasking(), null, List.of(), ZoneOffset.UTC, 1);

  private LayoutFuzzer() {}

  public static void fuzzerTestOneInput(byte[] log) {
    // A line is cached when it comes again, so the log comes thrice, the last time with other
    // digits.
    ByteArrayOutputStream thrice = new ByteArrayOutputStream();
    thrice.writeBytes(log);
    thrice.writeBytes(log);
    for (byte b : log) {
      thrice.write(b >= '0' && b < '9' ? b + 1 : b);
    }
    try {
      require(
          rows(thrice.toByteArray(), CACHED).equals(rows(thrice.toByteArray(), UNCACHED)),
          "the cache changed a row");
    } catch (IOException refusal) {
      require(
          String.valueOf(refusal.getMessage()).startsWith("fuzz.log: "), "a refusal names no file");
    }
  }

  private static Map<Long, Figures> rows(byte[] log, LogSettings settings) throws IOException {
    Map<Long, Figures> rows = new HashMap<>();
    try (Logs logs =
        new Logs(settings, new Logs.Selection(Window.ALL, true, millis -> true, null))) {
      logs.read(List.of(LogFile.ofPipe("fuzz.log", "fuzz", new ByteArrayInputStream(log))));
      for (Snapshot snapshot : logs.snapshots()) {
        Figures ofParts =
            snapshot.parts().stream().map(Part::total).reduce(Figures.ZERO, Figures::plus);
        require(ofParts.equals(snapshot.summary().totals().sum()), "the parts do not add up");
        for (Row row : snapshot.summary().rows()) {
          String template = row.statement().template();
          require(
              template.chars().noneMatch(Character::isISOControl),
              "a template has a control character");
          rows.merge(row.statement().id(), row.counted(), Figures::plus);
        }
      }
    }
    return rows;
  }

  private static Rules neverMasking() {
    try {
      return RulesParser.parse("masks: ['^(?!)']".getBytes(UTF_8), "rules.yaml", Path.of("."));
    } catch (InvalidRulesException e) {
      throw new AssertionError(e);
    }
  }
}

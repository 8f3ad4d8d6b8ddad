package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.internal.rules.Rules;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings for reading log files.
 *
 * @param pattern null to infer the layout
 * @param classPath jars and folders with the code that wrote the logs; empty to mine the text
 * @param zone of the times that name none
 * @param threads the most that scan at once; the result does not depend on it
 */
public record LogSettings(
    Rules rules, @Nullable LayoutPattern pattern, List<Path> classPath, ZoneId zone, int threads) {
  /** Returns settings with this machine's zone, and as many threads as it has room for. */
  public static LogSettings of(Rules rules, @Nullable LayoutPattern pattern, List<Path> classPath) {
    return new LogSettings(
        rules, pattern, classPath, ZoneId.systemDefault(), ScannerPool.usualThreads());
  }
}

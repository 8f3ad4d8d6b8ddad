package dev.logcensus.fleet.weights;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logcensus.fleet.settings.InvalidSettingsException;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.rules.RulesWatcher;
import dev.logcensus.internal.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Polls the rules file at every call, and the weights table at its own interval. Not thread-safe.
 */
public final class WeightsPoller {
  private static final String UNREADABLE = "The weights table cannot be read now: ";

  private final Settings settings;
  private final String submittedRules;
  private final RulesWatcher watcher = new RulesWatcher();

  private @Nullable Map<String, Long> table;
  private String tableError = "";
  private long tableDueAt = Long.MIN_VALUE;

  /** {@code submittedRules} are used on a machine that does not have the rules file. */
  public WeightsPoller(Settings settings, String submittedRules) {
    this.settings = settings;
    this.submittedRules = submittedRules;
    if (!settings.rules().isEmpty()) {
      watcher.watch(RulesSource.locate(settings.rules(), null));
    }
  }

  /**
   * Returns the rules file as it is now, on the machine that submits.
   *
   * @throws IllegalArgumentException if it is missing or invalid
   */
  public static String rulesToSubmit(Settings settings) {
    RulesWatcher watcher = new WeightsPoller(settings, "").watcher;
    if (!watcher.error().isEmpty()) {
      throw new IllegalArgumentException(watcher.error());
    }
    return watcher.content().map(WeightsPoller::asText).orElse("");
  }

  public WeightsReading poll(long steadyMillis) {
    watcher.poll();
    if (steadyMillis >= tableDueAt) {
      tableDueAt = steadyMillis + settings.weightsMillis();
      readTable();
    }
    boolean hasFile = Files.isRegularFile(Path.of(settings.rules()));
    return new WeightsReading(
        watcher.content().map(WeightsPoller::asText).orElse(hasFile ? null : submittedRules),
        table,
        Printable.of((watcher.error() + " " + tableError).strip()));
  }

  private void readTable() {
    try {
      table = settings.hasDatabase() ? WeightsTable.read(settings) : Map.of();
      tableError = "";
    } catch (InvalidSettingsException e) {
      tableError = UNREADABLE + e.getMessage();
    } catch (SQLException | RuntimeException e) {
      tableError = UNREADABLE + settings.withoutUrlSecrets(String.valueOf(e.getMessage()));
    }
  }

  private static String asText(byte[] content) {
    return new String(content, ISO_8859_1);
  }
}

package dev.logcensus.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.InvalidSettingsException;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.ship.Outbox;
import dev.logcensus.fleet.ship.ResultSaver;
import dev.logcensus.fleet.ship.Shipper;
import dev.logcensus.fleet.storm.FleetTopology;
import dev.logcensus.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The command line of the fleet's jar, with the commands submit, ship and save. Only {@code submit}
 * needs Storm on the class path.
 */
@Command(
    name = "fleet",
    description = "One ranking over many machines. docs/fleet.md has the settings.")
public final class FleetMain {
  private static final String SETTINGS = "The settings file.";
  private static final long SCAN_MILLIS = 2000;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private String lastWarning = "";

  private FleetMain() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new FleetMain())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  System.err.println("fleet: " + Printable.of(describe(failure)));
                  return 1;
                })
            .execute(args));
  }

  @Command(description = "Starts the topology. Run it through: storm jar")
  void submit(
      @Parameters(paramLabel = "SETTINGS", description = SETTINGS) Path settingsFile,
      @Option(
              names = "--unchecked",
              description = "Submit even if this machine cannot reach Kafka.")
          boolean isUnchecked)
      throws IOException {
    if (System.getProperty("storm.jar") == null) {
      throw new IOException(
          "submit runs through Storm: storm jar logcensus-fleet.jar %s submit %s"
              .formatted(FleetMain.class.getName(), settingsFile));
    }
    Settings settings = Settings.read(settingsFile);
    FleetTopology.quietenSubmission();
    try {
      if (!isUnchecked) {
        Clients.requireBroker(settings);
      }
    } catch (InvalidSettingsException secretIsElsewhere) {
      warn("cannot check from here that Kafka answers: " + secretIsElsewhere.getMessage());
    }
    FleetTopology.submit(settings);
    System.out.println("Submitted the topology " + settings.name() + ".");
  }

  @Command(description = "Sends a JVM's snapshot files to Kafka as they appear.")
  void ship(
      @Parameters(paramLabel = "SETTINGS", description = SETTINGS) Path settingsFile,
      @Parameters(paramLabel = "FOLDER", description = "The rules' snapshots.directory.")
          Path folder,
      @Option(
              names = "--state",
              paramLabel = "FOLDER",
              description = "Where progress and unsent files are kept. Default: .ship in FOLDER.")
          @Nullable Path state,
      @Option(names = "--once", description = "Send what is there and end; fail if Kafka is away.")
          boolean once)
      throws IOException, InterruptedException {
    Settings settings = settingsForClient(settingsFile);
    while (!Files.isDirectory(folder)) {
      if (once) {
        throw new IOException(folder + ": no such folder");
      }
      warn("waiting for the folder " + folder);
      Thread.sleep(SCAN_MILLIS);
    }
    try (Outbox outbox =
            new Outbox(folder, requireNonNullElse(state, folder.resolve(".ship")), this::warn);
        Shipper shipper = new Shipper(settings, outbox)) {
      if (once) {
        System.out.println("Files sent: " + shipper.ship());
      } else {
        follow(shipper);
      }
    }
  }

  @Command(description = "Saves the results topic as snapshot files, for diff and report.")
  void save(
      @Parameters(paramLabel = "SETTINGS", description = SETTINGS) Path settings,
      @Parameters(paramLabel = "FOLDER", description = "Gets a folder for each service.")
          Path folder)
      throws IOException {
    System.out.println("Files saved: " + ResultSaver.save(settingsForClient(settings), folder));
  }

  private void follow(Shipper shipper) throws InterruptedException {
    for (boolean failed = false; ; Thread.sleep(SCAN_MILLIS)) {
      try {
        shipper.ship();
        if (failed) {
          warn("sending again");
        }
        failed = false;
      } catch (IOException e) {
        warn(describe(e) + "; will keep trying");
        failed = true;
      }
    }
  }

  private void warn(String warning) {
    if (!warning.equals(lastWarning)) {
      System.err.println("fleet: " + Printable.of(warning));
    }
    lastWarning = warning;
  }

  /**
   * Reads the settings and chooses a logging provider, because outside Storm nothing else gives the
   * Kafka client one.
   */
  private static Settings settingsForClient(Path file) {
    Properties properties = System.getProperties();
    properties.putIfAbsent("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
    properties.putIfAbsent("slf4j.internal.verbosity", "WARN");
    properties.putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "error");
    return Settings.read(file);
  }

  private static String describe(Exception failure) {
    if (failure instanceof KafkaException) {
      return "Kafka: " + requireNonNullElse(failure.getCause(), failure).getMessage();
    }
    // The message of a FileSystemException is only a path, so the class name is needed too.
    return failure instanceof java.nio.file.FileSystemException || failure.getMessage() == null
        ? failure.toString()
        : failure.getMessage();
  }
}

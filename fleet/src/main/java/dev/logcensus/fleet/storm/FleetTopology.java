package dev.logcensus.fleet.storm;

import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.batch.BatchSummary;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.WeightsPoller;
import dev.logcensus.fleet.weights.WeightsReading;
import java.io.IOException;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.serialization.SerializableSerializer;
import org.apache.storm.topology.TopologyBuilder;

/** Builds and submits the Storm topology. */
public final class FleetTopology {
  /*   records --batches--> summarize --summaries--> merge <--readings-- weights
   *                            ^--------rules--------'
   *
   * The weights take the way through the merger because it checkpoints the last good ones, which
   * then hold across a restart while the database is down. */

  static final String RECORDS = "records";
  static final String WEIGHTS = "weights";
  static final String SUMMARIZE = "summarize";
  static final String MERGE = "merge";

  /** The limit for each reader. A batch is some 4 MB at most. */
  private static final int BATCHES_IN_FLIGHT = 8;

  private FleetTopology() {}

  /**
   * Returns the topology, with the rules file as it is now.
   *
   * @throws IllegalArgumentException if that is missing or invalid
   */
  public static StormTopology of(Settings settings) {
    TopologyBuilder builder = new TopologyBuilder();
    builder.setSpout(RECORDS, new RecordsSpout(settings), settings.parallelism());
    builder.setSpout(WEIGHTS, new WeightsSpout(settings, WeightsPoller.rulesToSubmit(settings)));
    builder
        .setBolt(SUMMARIZE, new SummarizeBolt(settings), settings.parallelism())
        .directGrouping(RECORDS)
        .allGrouping(MERGE);
    builder
        .setBolt(MERGE, new MergeBolt(settings))
        .setMaxTaskParallelism(1)
        .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1)
        .globalGrouping(SUMMARIZE)
        .globalGrouping(WEIGHTS);
    return builder.createTopology();
  }

  /**
   * Returns the configuration that Nimbus stores and shows. Of the settings, it holds only the
   * number of workers.
   */
  public static Config config(Settings settings) {
    Config config = new Config();
    config.setNumWorkers(settings.workers());
    config.setNumAckers(1);
    config.setMaxSpoutPending(BATCHES_IN_FLIGHT);
    config.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true);
    // Tuples are few and large, so an idle bolt need not spin for the next.
    config.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
    config.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 5);
    config.put(Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 5);
    for (Class<?> tuple : List.of(Batch.class, BatchSummary.class, WeightsReading.class)) {
      config.registerSerialization(tuple, SerializableSerializer.class);
    }
    return config;
  }

  /** Turns off what Storm's client would log that is no fault. */
  public static void quietenSubmission() {
    // Storm logs a stack trace for any topology with a cycle, and Kafka each attempt to connect.
    Configurator.setLevel("org.apache.storm.StormSubmitter", Level.ERROR);
    Configurator.setLevel("org.apache.kafka", Level.ERROR);
  }

  /** Hands the topology to the cluster that {@code storm jar} is set up for. */
  public static void submit(Settings settings) throws IOException {
    try {
      StormSubmitter.submitTopology(settings.name(), config(settings), of(settings));
    } catch (AlreadyAliveException | InvalidTopologyException | AuthorizationException e) {
      throw new IOException("Nimbus refused the topology: " + e, e);
    }
  }
}

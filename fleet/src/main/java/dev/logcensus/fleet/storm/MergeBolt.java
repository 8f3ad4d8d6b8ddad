package dev.logcensus.fleet.storm;

import static java.util.Objects.requireNonNull;

import dev.logcensus.fleet.batch.BatchSummary;
import dev.logcensus.fleet.kafka.CheckpointStore;
import dev.logcensus.fleet.merge.FleetHealth;
import dev.logcensus.fleet.merge.FleetMBeans;
import dev.logcensus.fleet.merge.FleetState;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * The bolt that adds batch summaries to the {@link FleetState} and checkpoints it. An ack only
 * makes room for another batch; the checkpoint decides what is durable. On any failure the bolt
 * drops the state and loads the last checkpoint, as after a crash.
 */
@SuppressWarnings("NullAway.Init") // Fields are set in prepare, after Storm deserializes it.
final class MergeBolt extends BaseRichBolt {
  private static final long serialVersionUID = 1;
  private static final long RETRY_MILLIS = 1000;

  private final Settings settings;
  private transient OutputCollector collector;
  private transient Faults faults;
  private transient FleetHealth health;
  private transient @Nullable CheckpointStore store;
  private transient @Nullable FleetMBeans beans;
  private transient FleetState fleetState;
  private transient Map<TopicPartition, Long> announced;
  private transient long checkpointAt;
  private transient long retryAt;

  MergeBolt(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
    collector = out;
    faults = new Faults();
    health = new FleetHealth(Ticker.SYSTEM);
    retryAt = Long.MIN_VALUE;
  }

  @Override
  public void execute(Tuple tuple) {
    if (store == null && Ticker.SYSTEM.steadyMillis() < retryAt) {
      collector.fail(tuple);
      return;
    }
    try {
      CheckpointStore open = store == null ? load() : store;
      if (TupleUtils.isTick(tuple)) {
        tick(open);
      } else if (tuple.getValue(0) instanceof WeightsReading reading) {
        fleetState.use(reading);
        collector.emit(new Values(fleetState.effectiveRules().asReading()));
      } else {
        merge(tuple, open);
      }
    } catch (InterruptException stopping) {
      throw stopping;
    } catch (IOException | KafkaException e) {
      faults.add(e);
      collector.reportError(e);
      collector.fail(tuple);
      closeStore();
      retryAt = Ticker.SYSTEM.steadyMillis() + RETRY_MILLIS;
    }
  }

  @Override
  public void cleanup() {
    if (beans != null) {
      beans.close();
    }
    closeStore();
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(new Fields("policy"));
  }

  private CheckpointStore load() throws IOException {
    CheckpointStore opened = new CheckpointStore(settings);
    store = opened;
    fleetState = opened.load(Ticker.SYSTEM, faults);
    if (beans == null) {
      beans =
          new FleetMBeans(
              ManagementFactory.getPlatformMBeanServer(), settings, fleetState, health, faults);
    }
    beans.show(fleetState);
    announce(opened);
    checkpointAt = Ticker.SYSTEM.steadyMillis() + settings.checkpointMillis();
    return opened;
  }

  private void merge(Tuple tuple, CheckpointStore open) throws IOException {
    BatchSummary batch = (BatchSummary) tuple.getValue(0);
    if (fleetState.add(batch)) {
      health.accepted(batch.span());
      if (fleetState.isFull()) {
        checkpoint(open);
      }
      collector.ack(tuple);
    } else {
      announce(open);
      collector.fail(tuple);
    }
  }

  private void tick(CheckpointStore open) {
    requireNonNull(beans).show(fleetState);
    if (Ticker.SYSTEM.steadyMillis() >= checkpointAt) {
      checkpoint(open);
    }
    if (!fleetState.positions().equals(announced)) {
      announce(open);
    }
  }

  private void checkpoint(CheckpointStore open) {
    checkpointAt = Ticker.SYSTEM.steadyMillis() + settings.checkpointMillis();
    fleetState.checkpoint().ifPresent(open::save);
    health.checkpointed();
  }

  private void announce(CheckpointStore open) {
    announced = fleetState.positions();
    open.announce(announced);
  }

  private void closeStore() {
    CheckpointStore closing = store;
    store = null;
    if (closing != null) {
      closing.close();
    }
  }
}

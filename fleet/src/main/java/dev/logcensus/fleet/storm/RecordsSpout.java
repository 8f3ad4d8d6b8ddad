package dev.logcensus.fleet.storm;

import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.kafka.BatchReader;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Ticker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/**
 * The spout that emits batches of Kafka records, and rewinds a partition when one of its batches
 * fails.
 */
@SuppressWarnings("NullAway.Init") // Fields are set in open, after Storm deserializes it.
final class RecordsSpout extends BaseRichSpout {
  private static final long serialVersionUID = 1;
  private static final long PAUSE_MILLIS = 250;

  /**
   * Identifies a batch. {@code rewinds} lets the spout ignore failures of batches from before the
   * partition's last rewind.
   */
  private record BatchId(TopicPartition partition, long rewinds) {}

  private final Settings settings;
  private transient SpoutOutputCollector collector;
  private transient BatchReader reader;
  private transient List<Integer> summarizers;
  private transient Map<TopicPartition, Long> rewinds;
  private transient int readers;
  private transient long pausedUntil;

  RecordsSpout(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
    collector = out;
    readers = context.getComponentTasks(FleetTopology.RECORDS).size();
    reader = new BatchReader(settings, context.getThisTaskIndex(), readers);
    rewinds = new HashMap<>();
    pausedUntil = Long.MIN_VALUE;
    // Raw records stay in this worker if it has a summarizer, so only summaries cross the network.
    List<Integer> all = context.getComponentTasks(FleetTopology.SUMMARIZE);
    List<Integer> local = all.stream().filter(context.getThisWorkerTasks()::contains).toList();
    summarizers = new ArrayList<>(local.isEmpty() ? all : local);
    long readersBefore =
        context.getComponentTasks(FleetTopology.RECORDS).stream()
            .filter(task -> task < context.getThisTaskId())
            .filter(context.getThisWorkerTasks()::contains)
            .count();
    Collections.rotate(summarizers, (int) readersBefore);
  }

  @Override
  public void nextTuple() {
    long now = Ticker.SYSTEM.steadyMillis();
    if (now < pausedUntil) {
      return;
    }
    try {
      for (Batch batch : reader.poll(now)) {
        TopicPartition partition = batch.span().partition();
        // A partition always goes to the same task, so that its summaries arrive in order.
        int task = summarizers.get(partition.partition() / readers % summarizers.size());
        collector.emitDirect(task, new Values(batch), new BatchId(partition, rewindsOf(partition)));
      }
    } catch (InterruptException stopping) {
      throw stopping;
    } catch (KafkaException e) {
      collector.reportError(e);
      pausedUntil = Ticker.SYSTEM.steadyMillis() + PAUSE_MILLIS;
    }
  }

  @Override
  public void fail(Object id) {
    BatchId sent = (BatchId) id;
    if (sent.rewinds == rewindsOf(sent.partition)) {
      rewinds.put(sent.partition, sent.rewinds + 1);
      reader.rewind(sent.partition);
      pausedUntil = Ticker.SYSTEM.steadyMillis() + PAUSE_MILLIS;
    }
  }

  @Override
  public void close() {
    reader.close();
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(true, new Fields("batch"));
  }

  private long rewindsOf(TopicPartition partition) {
    return rewinds.getOrDefault(partition, 0L);
  }
}

package dev.logcensus.fleet.trials;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.storm.FleetTopology;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.MalformedRecordException;
import dev.logcensus.internal.records.RawEvent;
import dev.logcensus.internal.records.RecordParser;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.kafka.spout.FirstPollOffsetStrategy;
import org.apache.storm.kafka.spout.KafkaSpout;
import org.apache.storm.kafka.spout.KafkaSpoutConfig;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * The usual way to count on Storm: its Kafka spout, a tuple for each event, a bolt that names the
 * statement and one that counts. It has our parser and deriver, and stores nothing.
 */
final class PlainTopology {
  static final LongAdder COUNTED = new LongAdder();

  private PlainTopology() {}

  static StormTopology of(Settings settings, boolean acked) {
    KafkaSpoutConfig<byte[], byte[]> spout =
        new KafkaSpoutConfig.Builder<byte[], byte[]>(
                (String) settings.kafka().get("bootstrap.servers"), settings.eventsTopic())
            .setProp("group.id", "plain-" + acked)
            .setProp("key.deserializer", ByteArrayDeserializer.class)
            .setProp("value.deserializer", ByteArrayDeserializer.class)
            .setProp("max.poll.records", 5000)
            .setProp("receive.buffer.bytes", -1)
            .setRecordTranslator(
                record -> new Values((Object) record.value()), new Fields("record"))
            .setFirstPollOffsetStrategy(FirstPollOffsetStrategy.EARLIEST)
            .setOffsetCommitPeriodMs(1000)
            .setProcessingGuarantee(
                acked
                    ? KafkaSpoutConfig.ProcessingGuarantee.AT_LEAST_ONCE
                    : KafkaSpoutConfig.ProcessingGuarantee.NO_GUARANTEE)
            .build();
    TopologyBuilder builder = new TopologyBuilder();
    builder.setSpout("kafka", new KafkaSpout<>(spout), settings.parallelism());
    builder.setBolt("name", new Name(), settings.parallelism()).localOrShuffleGrouping("kafka");
    builder
        .setBolt("count", new Count(), settings.parallelism())
        .fieldsGrouping("name", new Fields("id"));
    return builder.createTopology();
  }

  /** With the queues batched and idle bolts asleep, as Storm's guide advises for throughput. */
  static Config config(Settings settings, boolean acked) {
    Config config = FleetTopology.config(settings);
    config.setNumAckers(acked ? 1 : 0);
    config.setMaxSpoutPending(20_000);
    config.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1000);
    config.put(Config.TOPOLOGY_BATCH_FLUSH_INTERVAL_MILLIS, 10);
    config.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 0.001);
    config.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 1);
    config.put(Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 1);
    return config;
  }

  private static final class Name extends BaseBasicBolt {
    private static final long serialVersionUID = 1;
    private transient RecordParser parser;
    private transient TemplateMiner deriver;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
      parser = new RecordParser(Field::usualPaths);
      deriver = new TemplateMiner();
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector out) {
      try {
        RawEvent event = parser.parse(tuple.getBinary(0));
        String logger = requireNonNullElse(event.logger(), "");
        out.emit(new Values(deriver.derive(logger, event.level(), null, event.message()).id()));
      } catch (MalformedRecordException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
      declarer.declare(new Fields("id"));
    }
  }

  private static final class Count extends BaseBasicBolt {
    private static final long serialVersionUID = 1;
    private final HashMap<Long, Long> counts = new HashMap<>();

    @Override
    public void execute(Tuple tuple, BasicOutputCollector out) {
      counts.merge(tuple.getLong(0), 1L, Long::sum);
      COUNTED.increment();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
  }
}

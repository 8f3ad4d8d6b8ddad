package dev.logcensus.fleet.storm;

import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.batch.BatchSummarizer;
import dev.logcensus.fleet.batch.BatchSummary;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.base.Ticker;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * The bolt that summarizes batches of records. It holds them back until it has received the
 * weights.
 */
@SuppressWarnings("NullAway.Init") // Fields are set in prepare, after Storm deserializes it.
final class SummarizeBolt extends BaseRichBolt {
  private static final long serialVersionUID = 1;
  private static final int MAX_WAITING = 32;

  private final Settings settings;
  private transient OutputCollector collector;
  private transient BatchSummarizer summarizer;
  private transient Queue<Tuple> waiting;
  private transient boolean knowsWeights;

  SummarizeBolt(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
    collector = out;
    summarizer = new BatchSummarizer(settings);
    waiting = new ArrayDeque<>();
  }

  @Override
  public void execute(Tuple tuple) {
    if (tuple.getValue(0) instanceof WeightsReading reading) {
      summarizer.use(reading);
      knowsWeights = true;
    } else {
      waiting.add(tuple);
    }
    while (knowsWeights && !waiting.isEmpty()) {
      Tuple batch = waiting.remove();
      BatchSummary summary =
          summarizer.digest((Batch) batch.getValue(0), Ticker.SYSTEM.wallMillis());
      collector.emit(batch, new Values(summary));
      collector.ack(batch);
    }
    if (waiting.size() > MAX_WAITING) {
      collector.fail(waiting.remove());
    }
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(new Fields("digest"));
  }
}

package dev.logcensus.fleet.storm;

import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.WeightsPoller;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.base.Ticker;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** The spout that emits the current rules file and weights table each second, changed or not. */
@SuppressWarnings("NullAway.Init") // Fields are set in open, after Storm deserializes it.
final class WeightsSpout extends BaseRichSpout {
  private static final long serialVersionUID = 1;
  private static final long INTERVAL_MILLIS = 1000;

  private final Settings settings;
  private final String submittedRules;
  private transient SpoutOutputCollector collector;
  private transient WeightsPoller poller;
  private transient String reported;
  private transient long dueAt;

  WeightsSpout(Settings settings, String submittedRules) {
    this.settings = settings;
    this.submittedRules = submittedRules;
  }

  @Override
  public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
    collector = out;
    poller = new WeightsPoller(settings, submittedRules);
    reported = "";
    dueAt = Long.MIN_VALUE;
  }

  @Override
  public void nextTuple() {
    long now = Ticker.SYSTEM.steadyMillis();
    if (now >= dueAt) {
      dueAt = now + INTERVAL_MILLIS;
      WeightsReading reading = poller.poll(now);
      if (!reading.error().isEmpty() && !reading.error().equals(reported)) {
        collector.reportError(new IllegalStateException(reading.error()));
      }
      reported = reading.error();
      collector.emit(new Values(reading));
    }
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {
    declarer.declare(new Fields("reading"));
  }
}

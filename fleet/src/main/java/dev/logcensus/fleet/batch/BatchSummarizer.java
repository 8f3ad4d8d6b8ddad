package dev.logcensus.fleet.batch;

import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.EffectiveRules;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.miner.PatternLearner;
import dev.logcensus.internal.records.EventClassifier;
import dev.logcensus.internal.records.MalformedRecordException;
import dev.logcensus.internal.records.RecordParser;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.wire.WireFormatException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * Summarizes a batch of Kafka records, which are either raw log events or snapshots that JVMs
 * shipped. Between batches it keeps only the rules and the templates that it has learned.
 */
public final class BatchSummarizer {
  private final Settings settings;
  private final RecordParser parser;
  private final PatternLearner learner = new PatternLearner();
  private EffectiveRules effectiveRules = EffectiveRules.DEFAULT;
  private EventClassifier classifier = new EventClassifier(effectiveRules.rules());

  public BatchSummarizer(Settings settings) {
    this.settings = settings;
    this.parser = new RecordParser(settings::pathsOf);
  }

  /** Applies these rules and weights to all later batches. */
  public void use(WeightsReading reading) {
    effectiveRules = effectiveRules.updatedBy(reading);
    classifier = new EventClassifier(effectiveRules.rules());
  }

  public BatchSummary digest(Batch batch, long nowMillis) {
    TopicPartition partition = batch.span().partition();
    boolean isRaw = !partition.topic().equals(settings.summariesTopic());
    RawCounts raw =
        new RawCounts(
            classifier,
            learner,
            effectiveRules.rules().epsilon(),
            nowMillis,
            settings.lateMillis());
    List<Batch.BatchRecord> shipped = new ArrayList<>();
    List<DeadLetter> dead = new ArrayList<>();
    for (Batch.BatchRecord entry : batch.entries()) {
      try {
        if (isRaw) {
          raw.add(parser.parse(entry.value()), entry.millis());
        } else {
          shipped.add(reweighed(entry));
        }
      } catch (MalformedRecordException | WireFormatException e) {
        dead.add(new DeadLetter(partition, entry, String.valueOf(e.getMessage())));
      } catch (RuntimeException bug) {
        // The failure would repeat at each replay and block the partition, so the record becomes a
        // dead letter.
        dead.add(new DeadLetter(partition, entry, "internal error: " + bug));
      }
    }
    return new BatchSummary(batch.span(), raw.onTime(), raw.late(), shipped, dead);
  }

  private Batch.BatchRecord reweighed(Batch.BatchRecord entry) throws WireFormatException {
    return FleetWeights.apply(SnapshotCodec.decode(entry.value()), effectiveRules.setWeights())
        .map(
            changed ->
                new Batch.BatchRecord(entry.offset(), entry.millis(), SizeLimits.encode(changed)))
        .orElse(entry);
  }
}

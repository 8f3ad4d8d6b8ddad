package dev.logcensus.fleet.batch;

import dev.logcensus.fleet.raw.MalformedRecordException;
import dev.logcensus.fleet.raw.RecordParser;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.Policy;
import dev.logcensus.fleet.weights.Reading;
import dev.logcensus.snapshot.SnapshotCodec;
import dev.logcensus.template.Deriver;
import dev.logcensus.wire.WireFormatException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** Summarizes batches of either input. It keeps nothing but what it learned of templates. */
public final class Digester {
  private final Settings settings;
  private final RecordParser parser;
  private final Deriver deriver = new Deriver();
  private Policy policy = Policy.DEFAULT;

  public Digester(Settings settings) {
    this.settings = settings;
    this.parser = new RecordParser(settings::pathsOf);
  }

  /** Applies to the batches from now on. */
  public void use(Reading reading) {
    policy = policy.updatedBy(reading);
    deriver.useMasks(policy.rules().masks());
  }

  public Digest digest(Batch batch, long nowMillis) {
    TopicPartition partition = batch.span().partition();
    boolean isRaw = !partition.topic().equals(settings.summariesTopic());
    RawCounts raw = new RawCounts(policy.rules(), deriver, nowMillis, settings.lateMillis());
    List<Batch.Entry> shipped = new ArrayList<>();
    List<DeadLetter> dead = new ArrayList<>();
    for (Batch.Entry entry : batch.entries()) {
      try {
        if (isRaw) {
          raw.add(parser.parse(entry.value()), entry.millis());
        } else {
          shipped.add(reweighed(entry));
        }
      } catch (MalformedRecordException | WireFormatException e) {
        dead.add(new DeadLetter(partition, entry, String.valueOf(e.getMessage())));
      } catch (RuntimeException bug) {
        // It would happen again at each replay, and stop the partition for good.
        dead.add(new DeadLetter(partition, entry, "internal error: " + bug));
      }
    }
    return new Digest(batch.span(), raw.onTime(), raw.late(), shipped, dead);
  }

  private Batch.Entry reweighed(Batch.Entry entry) throws WireFormatException {
    return FleetWeights.apply(SnapshotCodec.decode(entry.value()), policy.setWeights())
        .map(changed -> new Batch.Entry(entry.offset(), entry.millis(), Fit.encode(changed)))
        .orElse(entry);
  }
}

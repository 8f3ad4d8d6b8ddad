package dev.logcensus.cli.envelope;

import dev.logcensus.cli.layout.RecordKeys;
import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.MalformedRecordException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON records of Docker, the journal, log forwarders and exports. */
final class JsonEnvelope extends RecordEnvelope {
  JsonEnvelope(List<String> sample) {
    super(sample.stream().filter(line -> line.startsWith("{")).map(RecordKeys::valuesOf).toList());
  }

  @Override
  @Nullable FieldValues parse(String text) {
    if (!text.startsWith("{")) {
      return null;
    }

    FieldValues values = new FieldValues();
    try {
      parser.read(text, values);
    } catch (MalformedRecordException cutOrDamaged) {
      return values.get(Field.MESSAGE) == null ? null : values;
    }
    return values;
  }

  @Override
  public String describe() {
    return "in JSON records";
  }
}

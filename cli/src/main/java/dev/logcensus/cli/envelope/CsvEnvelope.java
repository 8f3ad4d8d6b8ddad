package dev.logcensus.cli.envelope;

import dev.logcensus.cli.export.CsvHeader;
import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import java.util.List;

/** The rows of a CSV export. */
final class CsvEnvelope extends RecordEnvelope {
  private final CsvHeader header;

  CsvEnvelope(CsvHeader header, List<String> sample) {
    super(sample.stream().map(header::valuesOf).filter(row -> !row.isEmpty()).toList());
    this.header = header;
  }

  @Override
  FieldValues parse(String text) {
    FieldValues values = new FieldValues();
    header.valuesOf(text).forEach((column, value) -> parser.offer(column, value, values));
    // The header, and a row without a message, are empty lines.
    if (values.get(Field.MESSAGE) == null) {
      parser.offer(header.messageColumn(), "", values);
    }
    return values;
  }

  @Override
  public String describe() {
    return "in CSV rows";
  }
}

package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.MalformedRecordException;
import dev.logcensus.internal.records.RecordParser;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses logs that have a JSON object for each event, with the same parser as the fleet. */
final class JsonLayout implements Layout {
  private final RecordParser parser;
  private final boolean spansLines;

  /** Log4j's {@code JsonLayout} spreads each object over many lines, unless it is told not to. */
  JsonLayout(List<String> sample, boolean spansLines) {
    List<Map<String, String>> records =
        sample.stream().filter(line -> line.startsWith("{\"")).map(RecordKeys::valuesOf).toList();
    this.parser = new RecordKeys(records).parser(List.of());
    this.spansLines = spansLines;
  }

  @Override
  public @Nullable LineFields read(String text) {
    int start = spansLines && text.startsWith(", {") ? 2 : 0;
    if (Chars.at(text, start) != '{') {
      return null;
    }

    FieldValues values = new FieldValues();
    boolean isWhole = true;
    try {
      parser.read(text.substring(start), values);
    } catch (MalformedRecordException cutOrDamaged) {
      isWhole = false;
    }
    LineFields fields = LineFields.of(values, text);
    fields.isIncomplete = !isWhole;
    boolean isNoRecord =
        values.get(Field.MESSAGE) == null && fields.time == null && !fields.hasLevel;
    return isNoRecord && !isWhole && !spansLines ? null : fields;
  }

  @Override
  public String describe() {
    return "JSON";
  }
}

package dev.logcensus.cli.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.MalformedRecordException;
import dev.logcensus.internal.records.RecordParser;
import org.jspecify.annotations.Nullable;

/** Parses logs that have a JSON object for each event, with the same parser as the fleet. */
final class JsonLayout implements Layout {
  static final RecordParser PARSER = new RecordParser(Field::usualPaths);

  private final boolean spansLines;

  /** Log4j's {@code JsonLayout} spreads each object over many lines, unless it is told not to. */
  JsonLayout(boolean spansLines) {
    this.spansLines = spansLines;
  }

  @Override
  public @Nullable LineFields read(String text) {
    int start = spansLines && text.startsWith(", {") ? 2 : 0;
    if (Chars.at(text, start) != '{') {
      return null;
    }
    byte[] bytes = text.getBytes(UTF_8);
    FieldValues values = new FieldValues();
    boolean isWhole = true;
    try {
      PARSER.read(bytes, start, bytes.length, values);
    } catch (MalformedRecordException cutOrDamaged) {
      isWhole = false;
    }
    String message = values.get(Field.MESSAGE);
    if (message == null && !isWhole && !spansLines) {
      return null;
    }
    // A record without a message counts as its whole text, of which masking keeps the keys.
    LineFields fields = LineFields.of(values, message == null ? text : message);
    fields.isIncomplete = !isWhole;
    return fields;
  }

  @Override
  public String describe() {
    return "JSON";
  }
}

package dev.logcensus.cli.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.logcensus.cli.layout.RecordKeys;
import dev.logcensus.internal.records.Field;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the records of a JSON document are: in the arrays of this key and depth, or at its root.
 */
record RecordHolder(String name, int depth) {
  private static final int MOST_TRIED = 24;

  /** CloudWatch's Logs Insights writes a record as a list of its fields. */
  private static final Pattern LIST_OF_FIELDS = Pattern.compile("\\[\\s*\\{\\s*\"field\"");

  RecordHolder(JsonStreamContext array) {
    this(
        array.getParent() == null ? "" : requireNonNullElse(array.getParent().getCurrentName(), ""),
        array.getNestingDepth());
  }

  /**
   * Returns the holder with the most records in the start of a text. Returns null if the text can
   * be read line by line, as an application's own records can.
   */
  static @Nullable RecordHolder find(byte[] start) {
    String text = new String(start, ISO_8859_1);
    Map<RecordHolder, Integer> votes = new LinkedHashMap<>();
    boolean spansLines = text.matches("(?s)\\s*\\{\\r?\\n.*") && !text.contains("\"loggerName\" :");
    try (JsonParser in = JsonDocument.JSON.createParser(start)) {
      int tried = 0;
      for (JsonToken token = in.nextToken();
          token != null && tried < MOST_TRIED;
          token = in.nextToken()) {
        if (!token.isStructStart() || in.getParsingContext().getParent().inObject()) {
          continue;
        }
        RecordHolder holder = new RecordHolder(in.getParsingContext().getParent());
        String rest =
            token == JsonToken.START_ARRAY && holder.depth == 0
                ? ""
                : text.substring((int) in.currentTokenLocation().getByteOffset());
        if (ExportedRecords.holds(holder.name, token) || LIST_OF_FIELDS.matcher(rest).lookingAt()) {
          return holder;
        }
        int fields = token == JsonToken.START_OBJECT ? fieldsOf(rest) : 0;
        tried++;
        if (fields > 0 || (holder.depth == 1 && token == JsonToken.START_OBJECT)) {
          votes.merge(holder, fields, Integer::sum);
        }
        if (fields > 1) {
          in.skipChildren();
        }
      }
    } catch (IOException endOfStart) {
      // The start of a document ends anywhere.
    }
    RecordHolder best =
        votes.isEmpty()
            ? null
            : Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    return best == null || (best.depth == 0 && !spansLines) ? null : best;
  }

  /**
   * Counts which of a message, a level and a time an object has. A wrapper may have a time alone.
   */
  private static int fieldsOf(String object) {
    Map<String, String> values = RecordKeys.valuesOf(object);
    RecordKeys keys = new RecordKeys(List.of(values));
    int fields =
        (int)
            Stream.of(Field.MESSAGE, Field.LEVEL, Field.TIME)
                .filter(it -> keys.pathIn(values, it) != null)
                .count();
    return fields > 1 || keys.pathIn(values, Field.MESSAGE) != null ? fields : 0;
  }
}

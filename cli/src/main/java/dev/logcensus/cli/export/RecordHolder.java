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
        int score = token == JsonToken.START_OBJECT ? scoreOf(rest) : 0;
        tried++;
        if (score > 0 || (holder.depth == 1 && token == JsonToken.START_OBJECT)) {
          votes.merge(holder, score, Integer::sum);
        }
        if (score > 1) {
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

  /** Scores how like a log record an object is. A wrapper may have a time alone. */
  private static int scoreOf(String object) {
    Map<String, String> values = RecordKeys.valuesOf(object);
    RecordKeys keys = new RecordKeys(List.of(values));
    boolean hasMessage = keys.pathIn(values, Field.MESSAGE) != null;
    boolean hasLevel = keys.pathIn(values, Field.LEVEL) != null;
    boolean hasTime = keys.pathIn(values, Field.TIME) != null;
    return hasTime && (hasMessage || hasLevel)
        ? 3
        : hasMessage && hasLevel ? 2 : hasMessage ? 1 : 0;
  }
}

package dev.logcensus.cli.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.logcensus.internal.statement.Level;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies the records of a JSON document. Those of OTLP, Loki and Logs Insights do not name their
 * fields as log records do, and have their source before them, so they are written anew with the
 * usual keys.
 */
final class ExportedRecords {
  private static final String OTLP = "logRecords";
  private static final String LOKI = "values";

  private String scope = "";
  private boolean isAfterRecords;

  /** A hash of the resource or the labels, which tells one writer from another. */
  private int source;

  /**
   * Notes the current token, which is outside any record, if it says where the next ones are from.
   */
  void passOver(JsonParser in) throws IOException {
    String key = in.currentToken() == JsonToken.START_OBJECT ? in.currentName() : null;
    if ("scope".equals(key) && isAfterRecords) {
      throw new IOException(
          "its keys were sorted, so each scope comes after its records. Give the file as it was exported");
    } else if ("scope".equals(key)) {
      scope = flatten(in).getOrDefault("name", "");
    } else if ("resource".equals(key) || "stream".equals(key)) {
      source = flatten(in).hashCode();
    } else if (in.currentToken() == JsonToken.END_ARRAY && OTLP.equals(in.currentName())) {
      scope = "";
      isAfterRecords = true;
    } else if (in.currentToken() == JsonToken.END_OBJECT) {
      isAfterRecords = false;
    }
  }

  /** Whether this token begins a record of OTLP or Loki, in the array of this name. */
  static boolean holds(String arrayName, JsonToken token) {
    return arrayName.equals(token == JsonToken.START_OBJECT ? OTLP : LOKI);
  }

  /** Copies the record that the parser has just entered, in the array of this name. */
  void copy(JsonParser in, String arrayName, JsonGenerator out) throws IOException {
    if (!arrayName.equals(OTLP) && in.currentToken() == JsonToken.START_OBJECT) {
      for (int open = 0; ; in.nextToken()) {
        out.copyCurrentEventExact(in);
        open += in.currentToken().isStructStart() ? 1 : in.currentToken().isStructEnd() ? -1 : 0;
        if (open == 0) {
          return;
        }
      }
    }
    Map<String, String> values = flatten(in);
    out.writeStartObject();
    out.writeStringField("stream", Integer.toHexString(source));
    if (arrayName.equals(LOKI)) {
      write(out, "ts", values.get("0"));
      write(out, "line", values.get("1"));
    } else if (!arrayName.equals(OTLP)) {
      for (Map.Entry<String, String> field : values.entrySet()) {
        // This one is a long token that differs for each record.
        write(out, field.getKey(), field.getKey().equals("@ptr") ? null : field.getValue());
      }
    } else {
      String time = values.getOrDefault("timeUnixNano", "0");
      write(out, "ts", time.equals("0") ? values.get("observedTimeUnixNano") : time);
      write(out, "lvl", levelOf(values));
      write(out, "logger", scope);
      write(out, "msg", values.get("body"));
      write(out, "error.type", values.get("exception.type"));
      write(out, "stack_trace", values.get("exception.stacktrace"));
    }
    out.writeEndObject();
  }

  /** OpenTelemetry has four numbers for each of TRACE, DEBUG, INFO, WARN, ERROR and FATAL. */
  private static @Nullable String levelOf(Map<String, String> values) {
    String number = values.getOrDefault("severityNumber", "");
    return number.matches("[1-9]\\d?")
        ? Level.ALL.get(Math.min((Integer.parseInt(number) - 1) / 4, Level.ERROR.ordinal())).name()
        : values.get("severityText");
  }

  private static void write(JsonGenerator out, String key, @Nullable String value)
      throws IOException {
    if (value != null && (!value.isEmpty() || key.equals("msg") || key.equals("line"))) {
      out.writeStringField(key, value);
    }
  }

  /**
   * Reads the object or array that the parser has just entered. It names each value by its key or
   * index at the top, and one in a list of attributes or fields by the key beside it.
   */
  private static Map<String, String> flatten(JsonParser in) throws IOException {
    Map<String, String> values = new HashMap<>();
    JsonStreamContext top = in.getParsingContext();
    String attribute = null;
    for (int open = 1; open > 0; ) {
      JsonToken token = in.nextToken();
      open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (token.isScalarValue()
          && open > 1
          && ("key".equals(in.currentName()) || "field".equals(in.currentName()))) {
        attribute = in.getText();
      } else if (token.isScalarValue()) {
        String name =
            top.inArray() ? Integer.toString(top.getCurrentIndex()) : top.getCurrentName();
        values.putIfAbsent(open > 1 && attribute != null ? attribute : name, in.getText());
      }
      attribute = open == 1 ? null : attribute;
    }
    return values;
  }
}

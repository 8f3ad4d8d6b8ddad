package dev.logcensus.internal.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.logcensus.internal.statement.TraceNote;
import java.io.IOException;

/**
 * Turns the exception objects of Logback's {@code JsonEncoder} and Log4j's {@code JsonLayout} into
 * the text that Java prints, less any message but a {@link TraceNote}, so that {@link StackTrace}
 * reads every kind.
 */
final class ThrowableJson {
  private ThrowableJson() {}

  /** Reads the object that the parser has just entered. */
  static String toText(JsonParser in) throws IOException {
    String type = "";
    String note = "";
    String printed = "";
    String cause = "";
    StringBuilder frames = new StringBuilder();
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      if (token == JsonToken.VALUE_STRING && (key.equals("className") || key.equals("name"))) {
        type = in.getText();
      } else if (token == JsonToken.VALUE_STRING && key.equals("message")) {
        note = in.getText().contains(TraceNote.OMITTED) ? ": " + in.getText() : "";
      } else if (token == JsonToken.START_OBJECT && key.equals("cause")) {
        cause = "\nCaused by: " + toText(in);
      } else if (token == JsonToken.VALUE_STRING && key.equals("extendedStackTrace")) {
        printed = in.getText();
      } else if (token == JsonToken.START_ARRAY
          && (key.equals("stepArray") || key.equals("extendedStackTrace"))) {
        appendFrames(in, frames);
      } else {
        in.skipChildren();
      }
    }
    return printed.isEmpty() ? type + note + frames + cause : printed;
  }

  private static void appendFrames(JsonParser in, StringBuilder frames) throws IOException {
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      if (token == JsonToken.START_OBJECT) {
        appendFrame(in, frames);
      } else {
        in.skipChildren();
      }
    }
  }

  private static void appendFrame(JsonParser in, StringBuilder frames) throws IOException {
    String type = "";
    String method = "";
    String file = "Unknown Source";
    String line = "";
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      if (!in.nextToken().isScalarValue()) {
        in.skipChildren();
        continue;
      }
      switch (key) {
        case "className", "class" -> type = in.getText();
        case "methodName", "method" -> method = in.getText();
        case "fileName", "file" -> file = in.getText();
        case "lineNumber", "line" -> line = ":" + in.getText();
        default -> {}
      }
    }
    frames.append("\n\tat ").append(type).append('.').append(method);
    frames.append('(').append(file).append(line).append(')');
  }
}

package dev.logcensus.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceSizeTest {
  private static final String NAME = IllegalStateException.class.getName();

  @ParameterizedTest
  @ValueSource(strings = {"No money", "Two\nlines", "Größe"})
  void aPrintedTraceIsFoundWholeInTextAndInJson(String message) {
    StringWriter printed = new StringWriter();
    new IllegalStateException(message, new IOException("Bank"))
        .printStackTrace(new PrintWriter(printed));
    String trace = printed.toString();
    byte[] line = ("12:00 ERROR Looked at " + NAME + "\n" + trace).getBytes(UTF_8);
    String escaped = new Gson().toJson(trace);
    String json = "{\"type\":\"" + NAME + "\",\"trace\":" + escaped + ",\"after\":\"at home\"}";

    assertThat(TraceSize.in(line, 0, line.length, NAME)).isEqualTo(trace.getBytes(UTF_8).length);
    assertThat(TraceSize.in(json, NAME)).isEqualTo(escaped.length() - 2);
  }

  @Test
  void aLineWithoutFramesHasNoTrace() {
    assertThat(TraceSize.in("ERROR Failed at noon: " + NAME + ": No money\n", NAME)).isZero();
    assertThat(TraceSize.in("", NAME)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stepArray", "extendedStackTrace"})
  void framesThatAreJsonObjectsAreFound(String array) {
    String trace = NAME + "\",\"" + array + "\":[{\"line\":4},{\"line\":5}]";
    String json = "{\"arguments\":[1],\"thrown\":{\"name\":\"" + trace + "},\"thread\":1}";
    assertThat(TraceSize.in(json, NAME)).isEqualTo(trace.length());
  }
}

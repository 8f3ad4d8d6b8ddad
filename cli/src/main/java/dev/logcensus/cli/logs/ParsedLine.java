package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.LogFormat;
import dev.logcensus.internal.records.TraceLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of parsing one line. It also holds for every similar line that {@link LineCache}
 * matches to it.
 */
final class ParsedLine {
  /** Null for a line that continues an event. */
  final @Nullable LineFields fields;

  /** The event, unless the next lines add an exception or more of the message. */
  final @Nullable EventKind kind;

  /** The line as a part of a stack trace. */
  final TraceLine trace;

  final boolean isBlank;

  /** Whether the next line is the rest of this one. */
  final boolean isPartial;

  /** Where the time begins, in bytes from the start of the line; -1 if that is not known. */
  int timeOffset = -1;

  /** Only a line that the cache keeps has these two, which it shares with others. */
  @Nullable TimeReader timeReader;

  ChunkScanner.@Nullable KindIndex kindIndex;

  ParsedLine(LogFormat.UnwrappedLine line, @Nullable EventKind kind) {
    this.fields = line.fields();
    this.kind = kind;
    trace = TraceLine.parse(kind == null ? line.text() : "");
    isBlank = line.text().isBlank();
    isPartial = line.isPartial();
  }

  /** Whether the line is text that nothing explains. */
  boolean isStray() {
    return !isBlank
        && (trace.kind() == TraceLine.LineKind.TEXT
            || (trace.kind() == TraceLine.LineKind.NAME && !trace.namesException()));
  }

  /**
   * Returns the texts whose digits were looked at, and must be the same in a line that is taken for
   * this.
   */
  List<String> textsThatMatter() {
    List<@Nullable String> texts = new ArrayList<>();
    StackTraceElement frame = trace.frame();
    Collections.addAll(texts, trace.type(), trace.rootCause());
    if (frame != null) {
      String line = frame.getLineNumber() < 0 ? null : ":" + frame.getLineNumber() + ")";
      Collections.addAll(
          texts, frame.getClassName(), frame.getMethodName(), frame.getFileName(), line);
    }
    if (fields != null && kind != null) {
      Collections.addAll(texts, fields.logger, fields.levelText, fields.type, fields.exception);
      String template = kind.statement().template();
      if (hasDigit(template)) {
        Collections.addAll(texts, template.split("[^\\p{L}\\p{N}_.-]+", -1));
      }
    }
    List<String> withDigits = new ArrayList<>();
    for (String text : texts) {
      if (text != null && hasDigit(text)) {
        withDigits.add(text);
      }
    }
    return withDigits;
  }

  private static boolean hasDigit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= '0' && text.charAt(i) <= '9') {
        return true;
      }
    }
    return false;
  }
}

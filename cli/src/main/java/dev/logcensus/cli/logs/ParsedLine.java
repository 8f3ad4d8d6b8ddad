package dev.logcensus.cli.logs;

import dev.logcensus.cli.envelope.LogLine;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.LooseHeader;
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
  /** Null for a line that can only continue an event. */
  final @Nullable LineFields fields;

  /** The event, unless the next lines add an exception or more of the message. */
  final @Nullable EventKind kind;

  /** The line as a part of a stack trace. A record may hold several. */
  final List<TraceLine> trace;

  /** These three are as in {@link LogLine}. */
  @Nullable String stream;

  final boolean isTentative;
  final boolean isPartial;
  final boolean isBlank;

  /** Of a line that may continue an event: a level that its text shows. */
  final LooseHeader.@Nullable ShownLevel shown;

  /** Whether that level stands where a header would have it, and is WARN or above. */
  final boolean showsSevereHeader;

  /** Where the time begins, in bytes from the start of the line; -1 if that is not known. */
  int timeOffset = -1;

  /** Only a line that the cache keeps has these two, which it shares with others. */
  @Nullable TimeReader timeReader;

  LineParser.@Nullable KindIndex kindIndex;

  ParsedLine(LogLine line, @Nullable EventKind kind) {
    this.fields = line.fields();
    this.kind = kind;
    stream = line.stream();
    isTentative = line.isTentative();
    isPartial = line.isPartial();
    isBlank = line.text().isBlank();
    if (line.isHeader() || isPartial) {
      trace = List.of();
    } else if (line.text().indexOf('\n') < 0) {
      trace = List.of(TraceLine.parse(line.text()));
    } else {
      trace = line.text().lines().map(TraceLine::parse).toList();
    }
    boolean isText =
        !trace.isEmpty() && trace.get(0).frame() == null && !trace.get(0).namesException();
    shown = isText ? LooseHeader.findLevel(line.text()) : null;
    showsSevereHeader =
        shown != null
            && shown.level().isSevere()
            && (shown.start() <= 1 || LooseHeader.followsTime(line.text(), shown.start()));
  }

  /** Whether the line is text that nothing explains. */
  boolean isStray() {
    TraceLine.LineKind first = isBlank ? TraceLine.LineKind.INDENTED : trace.get(0).kind();
    return first == TraceLine.LineKind.TEXT
        || (first == TraceLine.LineKind.NAME && !trace.get(0).namesException());
  }

  /**
   * Returns the texts whose digits were looked at, and must be the same in a line that is taken for
   * this.
   */
  List<String> textsThatMatter() {
    List<@Nullable String> texts = new ArrayList<>();
    if (stream != null) {
      Collections.addAll(texts, stream.split("\n", -1));
    }
    for (TraceLine part : trace) {
      StackTraceElement frame = part.frame();
      Collections.addAll(texts, part.type(), part.rootCause());
      if (frame != null) {
        String line = frame.getLineNumber() < 0 ? null : ":" + frame.getLineNumber() + ")";
        Collections.addAll(
            texts, frame.getClassName(), frame.getMethodName(), frame.getFileName(), line);
      }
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

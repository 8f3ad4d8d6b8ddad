package dev.logcensus.cli.envelope;

import dev.logcensus.cli.layout.Chars;
import dev.logcensus.cli.layout.Layouts;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.LooseHeader;
import dev.logcensus.cli.layout.Reading;
import dev.logcensus.cli.layout.TraceInText;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a line that is out of its envelopes, and judges how well that went. */
final class LineReading {
  private LineReading() {}

  /** Returns null if the line fits none. A trace below it, in the same record, is no part of it. */
  static @Nullable LineFields byLayouts(String text, Layouts layouts) {
    int trace = TraceInText.startBelowFirstLine(text);
    LineFields fields = layouts.split(trace == text.length() ? text : text.substring(0, trace - 1));
    if (fields != null && fields.stackTrace == null && trace < text.length()) {
      fields.stackTrace = text.substring(trace);
    }
    return fields;
  }

  /** A header without a level, such as syslog's, is put before each line of a trace too. */
  static boolean wrapsTrace(LineFields fields) {
    return !fields.hasLevel && !fields.isRecord && TraceInText.isTrace(fields.message);
  }

  /** Returns the event that a line would be by itself, or null if it can only continue one. */
  static @Nullable LineFields withoutLayout(String text) {
    String first = StreamLayouts.firstLine(text);
    if (text.isBlank() || Chars.isIndented(text) || TraceInText.isTrace(first)) {
      return null;
    }
    LineFields fields = LooseHeader.guess(first);
    if (fields != null) {
      fields.message += text.substring(first.length());
      return fields;
    }
    fields = new LineFields();
    fields.message = text;
    fields.isRecord = true;
    LooseHeader.ShownLevel shown = LooseHeader.findLevel(first);
    // The JVM's own warnings begin so.
    fields.setLevel(
        shown != null && shown.start() == 0 && first.startsWith(": ", shown.end())
            ? shown.level()
            : null);
    return fields;
  }

  /** Adds what the envelopes know, and says whether the line shows more than was read. */
  static void finish(LineFields fields, Contents line) {
    boolean hasOwnHeader = fields.hasLevel && (fields.logger != null || !fields.isRecord);
    if (line.known != null && !line.isEvent) {
      fields.complete(line.known);
    }
    TraceInText.separate(fields);
    if (fields.reading != Reading.FULL || hasOwnHeader) {
      return;
    }
    if (!fields.hasLevel) {
      fields.reading =
          fields.levelText != null
              ? Reading.SEVERE_LEVEL_UNREAD
              : Reading.showing(LooseHeader.shownLevel(line.text));
    } else if (fields.request == null) {
      // The level of an envelope is often INFO for all that a program has printed.
      LineFields inner = LooseHeader.guess(StreamLayouts.firstLine(fields.message));
      fields.reading = inner == null ? Reading.FULL : Reading.showing(inner.level);
    }
  }
}

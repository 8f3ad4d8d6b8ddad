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
    if (text.isBlank() || TraceInText.isTrace(first)) {
      return null;
    }
    if (Chars.isIndented(text)) {
      LooseHeader.ShownLevel shown = text.startsWith("\t") ? null : LooseHeader.findLevel(first);
      return shown != null && LooseHeader.followsTime(first, shown.start())
          ? withoutLayout(text.stripLeading())
          : null;
    }
    LineFields fields = LooseHeader.guess(first);
    if (fields != null) {
      fields.message += text.substring(first.length());
      return fields;
    }
    fields = new LineFields();
    fields.message = text;
    fields.isRecord = true;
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
    // The level of an envelope is often INFO for all that a program has printed.
    LooseHeader.ShownLevel shown =
        fields.request != null
            ? null
            : LooseHeader.findLevel(StreamLayouts.firstLine(fields.message));
    if (shown != null && shown.isInHeader()) {
      fields.setLevel(shown.level());
      // A mere label, as in the JVM's own warnings, is all the header that such a line has.
      boolean isLabel = shown.start() == 0 && fields.message.startsWith(": ", shown.end());
      fields.reading = isLabel ? Reading.FULL : Reading.LEVEL_UNREAD;
    } else if (!fields.hasLevel) {
      boolean showsOne = fields.levelText != null || LooseHeader.findLevel(line.text) != null;
      fields.reading = showsOne ? Reading.LEVEL_UNREAD : Reading.NO_LEVEL;
    }
  }
}

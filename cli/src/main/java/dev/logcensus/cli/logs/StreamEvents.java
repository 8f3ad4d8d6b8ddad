package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.Reading;
import dev.logcensus.internal.records.StackTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts the lines of one stream of a chunk together into events. */
final class StreamEvents {
  /** The name of a method or a class, where a header of two lines was taken for one of one. */
  private static final Pattern CODE_NAME = Pattern.compile("[a-z<][\\w.$<>]*");

  /** Where a line stands in the chunk. Its end is its line feed. */
  private record Piece(int start, int end) {}

  private final String name;
  private final EventBatch batch;
  private final Chunk chunk;
  private final LineParser parser;
  private final EventNamer namer;

  /** Those so far of a line that its envelope has split. */
  private final List<Piece> pieces = new ArrayList<>();

  /** The first line of the open event, and its index in the batch. */
  private @Nullable ParsedLine first;

  private int event;

  /** What has followed that line. */
  private final StackTrace trace = new StackTrace();

  private int linesWithText;
  private int splitLines;
  private int strays;
  private boolean showsLevel;
  private boolean wasContinued;

  StreamEvents(String name, EventBatch batch, LineParser parser, EventNamer namer) {
    this.name = name;
    this.batch = batch;
    this.chunk = batch.chunk;
    this.parser = parser;
    this.namer = namer;
  }

  void add(ParsedLine line, int start, int end) {
    if (line.isPartial || !pieces.isEmpty()) {
      pieces.add(new Piece(start, end));
      if (!line.isPartial) {
        addPieces();
      }
    } else if (end < chunk.length()) {
      addWhole(line, start, end + 1);
    } else {
      addLast(line, start);
    }
  }

  /** Ends the last event. */
  void finish() {
    if (!pieces.isEmpty()) {
      addPieces();
    }
    closeEvent();
    if (first != null) {
      batch.lastEvents.put(name, event);
    }
  }

  /** Takes a line without a line feed, which may have been cut anywhere. */
  private void addLast(ParsedLine line, int start) {
    LineFields fields = line.fields;
    boolean isCutInHeader = fields != null && fields.isIncomplete && fields.logger == null;
    if (isCutInHeader && first != null && !line.isTentative) {
      batch.cutBytes = chunk.length() - start;
    } else {
      batch.endsInMessage = begins(line) && !chunk.format().isNewestFirst();
      addWhole(line, start, chunk.length());
    }
  }

  private void addPieces() {
    ParsedLine whole =
        parser.parsePieces(
            pieces.stream().map(it -> Chunk.line(chunk.bytes(), it.start, it.end)).toList());
    for (int i = 0; i < pieces.size(); i++) {
      int start = pieces.get(i).start;
      int end = Math.min(pieces.get(i).end + 1, chunk.length());
      if (i == 0) {
        addWhole(whole, start, end);
      } else {
        extend(start, end);
        splitLines++;
        wasContinued = true;
      }
    }
    pieces.clear();
  }

  /** Takes a line as an event of one line, which nearly all are, or as the rest of the open one. */
  private void addWhole(ParsedLine line, int start, int end) {
    if (begins(line)) {
      closeEvent();
      first = line;
      batch.tentativeEvents += line.isTentative ? 1 : 0;
      event = batch.add(parser.kindIndexOf(line, batch), start, end, parser.timeOf(line, start));
      return;
    }
    extend(start, end);
    wasContinued = true;
    line.trace.forEach(trace::add);
    linesWithText += line.isBlank ? 0 : 1;
    strays += line.isStray() ? 1 : 0;
    showsLevel |= line.shown != null;
  }

  /**
   * A line that fits no layout continues a text header. It is an event of its own if it has a
   * header too, follows a whole record, or is of a program that writes no headers.
   */
  private boolean begins(ParsedLine line) {
    if (!line.isTentative || line.fields == null) {
      return line.fields != null;
    }
    boolean hasHeader = line.fields.reading == Reading.GUESSED;
    if (first == null) {
      // A file may begin within a header, which has then lost its time.
      return line.stream != null || (hasHeader && line.fields.time != null);
    }
    LineFields open = requireNonNull(first.fields);
    // No warning or error may hide in a milder event. An exception's message may quote one.
    hasHeader |=
        line.showsSevereHeader
            && !open.level.isAtLeast(line.fields.level)
            && trace.thrown() == null;
    return open.isIncomplete ? hasHeader && wasContinued : hasHeader || open.isRecord;
  }

  private void extend(int start, int end) {
    if (first != null) {
      batch.extend(event, start, end);
    } else {
      batch.leadingBytes.merge(
          name, end - start + (start == 0 ? chunk.droppedBytes() : 0), Long::sum);
    }
  }

  private void closeEvent() {
    if (!wasContinued) {
      return;
    }
    if (first == null || (linesWithText > 0 && !revise(requireNonNull(first.fields)))) {
      batch.strayLines += strays;
    }
    trace.clear();
    linesWithText = 0;
    splitLines = 0;
    strays = 0;
    showsLevel = false;
    wasContinued = false;
  }

  /** Names the open event again with all its lines. Returns whether those completed its layout. */
  private boolean revise(LineFields fields) {
    int lines =
        trace.hasLooseFrames() ? Integer.MAX_VALUE : 1 + trace.linesOfMessage() + splitLines;
    boolean joins =
        trace.hasLooseFrames() || (trace.linesOfMessage() > 0 && namer.needsWholeMessage(fields));
    LineFields whole = joins ? chunk.format().readEvent(batch.lines(event, lines)) : null;
    // A line that belongs to no event may stand between this one and the next.
    LineFields best =
        whole != null && (fields.isIncomplete || !whole.isIncomplete) ? whole : fields;
    if (fields.time == null && best.time != null) {
      batch.times[event] = best.time.read();
    }
    EventKind kind = requireNonNull(requireNonNull(first).kind);
    if (!best.equals(fields) || trace.thrown() != null) {
      kind = namer.name(best, chunk.logger(), trace, !first.isTentative);
    }
    if (best.reading == Reading.NO_LEVEL && showsLevel) {
      kind = kind.with(Reading.LEVEL_UNREAD);
    } else if (strays > 0 && !fields.isIncomplete && CODE_NAME.matcher(fields.message).matches()) {
      kind = kind.with(Reading.MESSAGE_UNREAD);
    }
    batch.kindIndexes[event] = batch.indexOf(kind);
    return fields.isIncomplete && !best.isIncomplete;
  }
}

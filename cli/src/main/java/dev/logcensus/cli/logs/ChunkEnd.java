package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.cli.envelope.LogFormat;
import dev.logcensus.cli.envelope.LogLine;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds where to end a chunk so that no event of any stream goes on in the next one. */
final class ChunkEnd {
  /**
   * What {@link #find} returns if the last lines begin no event, so the layout may have changed.
   */
  static final int NO_EVENT = -1;

  /** After this many lines that are neither a header nor a trace, the best end so far will do. */
  private static final int MOST_STRAYS = 32;

  /** This many lines must follow an end, to show which streams go on after it. */
  private static final int LOOKAHEAD = 48;

  private static final int MOST_HEADERS = 256;

  /** In a log whose newest line is first, this many bytes at the end are searched. */
  private static final int REVERSED_BYTES = 1 << 18;

  private ChunkEnd() {}

  /**
   * Takes whole lines, and returns their end if they are all one event. It goes back in time, and
   * keeps the streams of which it has seen the rest of an event and not yet its header.
   */
  static int find(byte[] buffer, int end, LogFormat format) {
    Set<String> unfinished = new HashSet<>();
    int best = NO_EVENT;
    int fewest = Integer.MAX_VALUE;
    int strays = 0;
    int headers = 0;
    boolean isReversed = format.isNewestFirst();
    int limit =
        Chunk.lineStart(
            buffer, Math.max(0, end - (isReversed ? REVERSED_BYTES : Chunk.LONGEST_MESSAGE)));
    int at = isReversed ? limit : end;
    for (int lookahead = format.hasEnvelopes() ? LOOKAHEAD : 0;
        at != (isReversed ? end : limit);
        lookahead--) {
      int start = isReversed ? at : Chunk.lineStart(buffer, at - 1);
      int lineEnd = Chunk.lineEnd(buffer, start, end);
      at = isReversed ? lineEnd + 1 : start;
      LogLine line = format.read(Chunk.line(buffer, start, lineEnd));
      String stream = requireNonNullElse(line.stream(), "");
      if (line.isHeader()
          || (line.isPartial() && beginsWithHeader(buffer, start, lineEnd, format))) {
        headers++;
        unfinished.remove(stream);
        unfinished.remove("");
        if (at > 0 && unfinished.size() < fewest) {
          best = at;
          fewest = lookahead > 0 ? Integer.MAX_VALUE : unfinished.size();
        }
      } else {
        unfinished.add(stream);
        strays += line.fields() != null ? 1 : 0;
      }
      if (fewest == 0 || headers > MOST_HEADERS || strays > MOST_STRAYS + 8 * headers) {
        break;
      }
    }
    return best != NO_EVENT || (strays > 0 && headers == 0) ? best : end;
  }

  private static boolean beginsWithHeader(byte[] buffer, int start, int end, LogFormat format) {
    LogLine first = format.readPieces(List.of(Chunk.line(buffer, start, end)));
    return first.isHeader() && !format.isBare();
  }
}

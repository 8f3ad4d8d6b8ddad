package dev.logcensus.cli.envelope;

import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.internal.time.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws conclusions from the times of a sample's envelopes. */
final class EnvelopeTimes {
  private static final long QUARTER_HOUR = 15 * 60_000;

  /** The most that a collector's time is taken to lag behind the application's. */
  private static final long LAG = 2 * 60_000;

  private EnvelopeTimes() {}

  /**
   * Returns the zone in which most lines wrote their own times, if the envelopes show one other
   * than the usual. A container writes UTC, wherever its log is read.
   */
  static ZoneId zoneOfLines(List<Contents> sample, StreamLayouts layouts, ZoneId usual) {
    Map<ZoneId, Integer> votes = new HashMap<>();
    for (Contents line : sample) {
      long outer = timeOf(line.known);
      LineFields fields =
          outer == Timestamp.NONE
              ? null
              : layouts.of(line.stream).split(StreamLayouts.firstLine(line.text));
      long inner = timeOf(fields);
      if (inner != Timestamp.NONE
          && Timestamp.kindOf(inner) == Timestamp.TimeKind.LOCAL
          && Timestamp.kindOf(outer) == Timestamp.TimeKind.ZONED) {
        votes.merge(
            zoneOf(Timestamp.millisOf(inner), Timestamp.millisOf(outer), usual), 1, Integer::sum);
      }
    }
    int all = votes.values().stream().mapToInt(Integer::intValue).sum();
    return votes.entrySet().stream()
        .filter(zone -> zone.getValue() * 2 > all)
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(usual);
  }

  /**
   * Whether the lines of each stream run back in time, as a search for the latest ones gives them.
   */
  static boolean runBackwards(List<Contents> sample) {
    Map<String, Long> last = new HashMap<>();
    int falling = 0;
    int rising = 0;
    for (Contents line : sample) {
      long time = timeOf(line.known);
      Long before = time == Timestamp.NONE ? null : last.put(String.valueOf(line.stream), time);
      falling += before != null && time < before ? 1 : 0;
      rising += before != null && time > before ? 1 : 0;
    }
    return falling > 4 * rising;
  }

  private static ZoneId zoneOf(long written, long instant, ZoneId usual) {
    long offset = Math.floorDiv(written - instant + QUARTER_HOUR / 2, QUARTER_HOUR) * QUARTER_HOUR;
    boolean isOffset =
        Math.abs(written - instant - offset) <= LAG && Math.abs(offset) <= 14 * 4 * QUARTER_HOUR;
    int usualSeconds = usual.getRules().getOffset(Instant.ofEpochMilli(instant)).getTotalSeconds();
    return isOffset && offset != 1000L * usualSeconds
        ? ZoneOffset.ofTotalSeconds((int) (offset / 1000))
        : usual;
  }

  private static long timeOf(@Nullable LineFields fields) {
    return fields == null || fields.time == null ? Timestamp.NONE : fields.time.read();
  }
}

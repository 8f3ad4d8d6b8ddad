package dev.logcensus.cli.logs;

import dev.logcensus.internal.snapshot.Source;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What has been counted of one log so far. */
final class FileProgress {
  final LogFile file;
  final Source source;
  final LogClock clock;

  /** The time of the last event that had one. Events without a time get it too. */
  long millis;

  /** Whether the events have times, from their lines or from being read as they came. */
  boolean isTimed;

  /** Of all events, those outside the time asked for included. */
  long firstMillis = Long.MAX_VALUE;

  long lastMillis = Long.MIN_VALUE;
  long events;
  long strayLines;

  /** The bytes that belong to no event, such as the end of one whose start is not in the file. */
  long leftOutBytes;

  final ReadingCheck check = new ReadingCheck();

  /** The last event of each stream, if it was counted. A later chunk may have the rest of it. */
  final Map<String, Optional<EventKind>> lastKinds = new HashMap<>();

  FileProgress(LogFile file, long run, long modifiedMillis, LogClock clock) {
    this.file = file;
    source = new Source(file.service(), file.name(), run);
    this.clock = clock;
    millis = modifiedMillis;
  }

  /** A pipe cannot be read again with the right dates, so its times are moved afterwards. */
  long millisLate() {
    // A snapshot holds no time before 1970.
    return file.isPipe() ? Math.min(clock.millisLate(), firstMillis) : 0;
  }
}

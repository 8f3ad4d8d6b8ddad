package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.MalformedRecordException;
import dev.logcensus.internal.records.RawEvent;
import dev.logcensus.internal.records.RecordParser;
import dev.logcensus.internal.time.KnownTimes;

/**
 * Fuzzes the parser of JSON log records. A record must be refused with a cause, or give an event
 * whose time can be read. Neither outcome may depend on earlier records.
 */
public final class RecordFuzzer {
  private static final RecordParser USED_PARSER = new RecordParser(Field::usualPaths);

  private static final long DAY_MILLIS = 86_400_000;

  private RecordFuzzer() {}

  public static void fuzzerTestOneInput(byte[] record) {
    try {
      RawEvent event = USED_PARSER.parse(record);
      require(
          event.equals(new RecordParser(Field::usualPaths).parse(record)),
          "the event depends on earlier records");
      require(KnownTimes.millis(event.time(), 0) > -DAY_MILLIS, "a time is before 1970");
    } catch (MalformedRecordException refusal) {
      require(!String.valueOf(refusal.getMessage()).isBlank(), "a refusal has no cause");
    }
  }
}

package dev.logcensus.internal.records;

import dev.logcensus.internal.statement.TraceNote;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the fields of one structured log record. If several keys match a field, the preferred
 * one wins.
 */
public final class FieldValues {
  private static final int FIELDS = Field.values().length;

  /**
   * These keys hold the logger in Python's and Monolog's records, and any data in other records.
   * The key of the level tells which it is.
   */
  private static final Map<String, String> LEVEL_KEY_BESIDE =
      Map.of("name", "levelname", "channel", "level_name");

  /**
   * A place where a field may be.
   *
   * @param rank the lowest that a record has wins
   * @param isGuess false if the user named this path
   */
  record Place(Field field, String path, int rank, boolean isGuess) {}

  private final @Nullable String[] values = new String[FIELDS];
  private final @Nullable Place[] places = new Place[FIELDS];

  private final Map<String, String> others = new LinkedHashMap<>();

  /** Returns the values that the parser was told to keep besides the fields, by their paths. */
  public Map<String, String> others() {
    return others;
  }

  boolean wants(Place place) {
    Place held = places[place.field.ordinal()];
    return held == null || place.rank < held.rank;
  }

  void put(Place place, String value) {
    // The note in the trace's field names the true class.
    boolean isNote = place.field == Field.EXCEPTION && value.endsWith(TraceNote.CARRIER);
    if (place.field == Field.MESSAGE || !(value.isEmpty() || isNote)) {
      values[place.field.ordinal()] = value;
      places[place.field.ordinal()] = place;
    }
  }

  /** Returns the value as it was written. */
  public @Nullable String get(Field field) {
    return values[field.ordinal()];
  }

  /** Returns the key under which the value was found, with dots between nested keys. */
  public @Nullable String pathOf(Field field) {
    Place place = places[field.ordinal()];
    return place == null ? null : place.path;
  }

  /** Returns the event that these fields describe, with the given text as its message. */
  public RawEvent toEvent(String message) {
    String trace = get(Field.STACK_TRACE);
    String exception = get(Field.EXCEPTION);
    return new RawEvent(
        // Container runtimes leave the line break in the message.
        message.stripTrailing(),
        Severities.of(get(Field.LEVEL), get(Field.PRIORITY)),
        get(Field.TYPE),
        logger(),
        exception != null || trace == null ? exception : StackTrace.parse(trace).thrown(),
        trace,
        get(Field.TIME),
        get(Field.SERVICE),
        get(Field.INSTANCE));
  }

  private @Nullable String logger() {
    Place place = places[Field.LOGGER.ordinal()];
    String needed = place != null && place.isGuess ? LEVEL_KEY_BESIDE.get(place.path) : null;
    return needed == null || needed.equals(pathOf(Field.LEVEL)) ? get(Field.LOGGER) : null;
  }
}

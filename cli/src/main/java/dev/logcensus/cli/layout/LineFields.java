package dev.logcensus.cli.layout;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.RawEvent;
import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an event's first line, such as its time, level, logger and message. A {@link
 * Layout} fills them in.
 */
public final class LineFields {
  /** A request in an access log. */
  public record Request(String method, String target, String status) {}

  public String message = "";

  /** INFO unless {@link #hasLevel}. */
  public Level level = Level.INFO;

  public boolean hasLevel;

  /** The level as the line gives it, where that may be a number or a word that is not known. */
  public @Nullable String levelText;

  public @Nullable String logger;
  public @Nullable Timestamp time;
  public @Nullable Request request;

  /** Only structured records, such as JSON, have this field and the next. */
  public @Nullable String type;

  public @Nullable String exception;
  public @Nullable String stackTrace;

  /** Whether a part of the layout is missing, which the next lines may hold. */
  public boolean isIncomplete;

  /** Whether the layout keeps all of an event on one line, so that no plain text continues it. */
  public boolean isRecord;

  public Reading reading = Reading.FULL;

  /** Takes the fields of a structured record, whose whole text stands in for a missing message. */
  public static LineFields of(FieldValues values, String text) {
    String message = values.get(Field.MESSAGE);
    RawEvent event = values.toEvent(requireNonNullElse(message, text));
    LineFields fields = new LineFields();
    fields.isRecord = true;
    fields.message = event.message();
    fields.reading = message == null ? Reading.MESSAGE_UNREAD : Reading.FULL;
    String level = values.get(Field.LEVEL);
    fields.levelText = level == null ? values.get(Field.PRIORITY) : level;
    Level known = Severities.find(level, values.get(Field.PRIORITY));
    fields.setLevel(known != null || level == null ? known : LevelNames.ofAnyForm(level));
    if (level != null
        && level.matches("[0-4]")
        && "severityLevel".equalsIgnoreCase(values.pathOf(Field.LEVEL))) {
      // Azure counts upwards from Verbose, unlike syslog.
      fields.setLevel(Level.ALL.get(Math.min(Integer.parseInt(level) + 1, Level.ERROR.ordinal())));
    }
    fields.logger = event.logger();
    fields.time = KnownTimes.of(event.time());
    fields.type = event.type();
    fields.exception = event.exception();
    fields.stackTrace = event.stackTrace();
    return fields;
  }

  /** Does nothing with null. */
  public void setLevel(@Nullable Level found) {
    if (found != null) {
      level = found;
      hasLevel = true;
    }
  }

  /** Takes from what an envelope says each field that is missing here. */
  public void complete(LineFields outer) {
    if (!hasLevel && levelText == null) {
      level = outer.level;
      hasLevel = outer.hasLevel;
      levelText = outer.levelText;
    }
    logger = logger == null ? outer.logger : logger;
    type = type == null ? outer.type : type;
    exception = exception == null ? outer.exception : exception;
    stackTrace = stackTrace == null ? outer.stackTrace : stackTrace;
    if (time == null || (outer.time != null && tellsMore(outer.time, time))) {
      time = outer.time;
    }
  }

  /** A date and a year count. For a missing zone, the envelopes' times give that of the log. */
  private static boolean tellsMore(Timestamp outer, Timestamp inner) {
    Timestamp.TimeKind kind = Timestamp.kindOf(inner.read());
    return kind.compareTo(Timestamp.TimeKind.LOCAL) > 0
        && Timestamp.kindOf(outer.read()).compareTo(kind) < 0;
  }
}

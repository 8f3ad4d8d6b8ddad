package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.RawEvent;
import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an event's first line, such as its time, level, logger and message. A {@link
 * Layout} fills them in.
 */
public final class LineFields {
  /** A request in an access log. */
  public record Request(String method, String target, String status) {}

  public String message = "";
  public Level level = Level.INFO;

  /** The level as the line gives it, where that may be a number. */
  public @Nullable String levelText;

  public @Nullable String logger;
  public @Nullable Timestamp time;
  public @Nullable Request request;

  /** Only structured records, such as JSON, have this field and the next two. */
  public @Nullable String type;

  public @Nullable String exception;
  public @Nullable String stackTrace;

  /** Whether a part of the layout is missing, which the next lines may hold. */
  public boolean isIncomplete;

  /** Whether the layout would put the same header before each line of a stack trace. */
  boolean mayWrapTrace;

  LineFields() {}

  static LineFields of(FieldValues values, String message) {
    RawEvent event = values.toEvent(message);
    LineFields fields = new LineFields();
    fields.message = event.message();
    fields.level = event.level();
    String level = values.get(Field.LEVEL);
    fields.levelText = level == null ? values.get(Field.PRIORITY) : level;
    fields.logger = event.logger();
    fields.time = KnownTimes.of(event.time());
    fields.type = event.type();
    fields.exception = event.exception();
    fields.stackTrace = event.stackTrace();
    return fields;
  }
}

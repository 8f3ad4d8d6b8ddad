package dev.logcensus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.logcensus.internal.text.Printable;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A log statement: a logger, a level, a template and perhaps the class of an exception. Immutable.
 * Two are equal if their ids are.
 */
public final class LogStatement {
  private final JsonObject json;

  LogStatement(JsonObject json) {
    this.json = json;
  }

  /** Returns 16 hex digits, which are the same in every JVM. The command line takes them. */
  public String id() {
    return json.get("id").getAsString();
  }

  /** Returns the logger's name. */
  public String logger() {
    return json.get("logger").getAsString();
  }

  /** Returns the level. */
  public LogLevel level() {
    return LogLevel.valueOf(json.get("level").getAsString());
  }

  /** Returns the name of the type that the rules give it. */
  public String type() {
    return json.get("type").getAsString();
  }

  /**
   * Returns the format string or, for text that the code built, its constant parts with {@code <*>}
   * for the rest.
   */
  public String template() {
    return json.get("template").getAsString();
  }

  /** Returns where the template comes from. */
  public TemplateOrigin origin() {
    return TemplateOrigin.valueOf(json.get("origin").getAsString().toUpperCase(Locale.ROOT));
  }

  /** Returns the class of the exception that was logged with it, if any. */
  public Optional<String> exception() {
    return JsonFields.optional(json, "exception").map(JsonElement::getAsString);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LogStatement that && id().equals(that.id());
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return Printable.of(
        level()
            + " "
            + logger()
            + " "
            + template()
            + exception().map(" [%s]"::formatted).orElse(""));
  }
}

package dev.logcensus.programs.truth;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event as an appender received it.
 *
 * @param format the message before arguments were filled in; the text itself if it had none
 * @param arguments each argument that is a String, and null in place of any other
 * @param interned whether the format is the JVM's interned copy, as every constant is
 * @param exception the class of the event's throwable
 * @param stack the whole stack, from the logging framework down
 */
public record RecordedEvent(
    String logger,
    String level,
    String format,
    List<@Nullable String> arguments,
    boolean interned,
    String text,
    @Nullable String exception,
    List<Frame> stack)
    implements Serializable {

  /** One call on the stack. */
  public record Frame(
      String className, String method, String descriptor, int line, int bytecodeIndex)
      implements Serializable {}
}

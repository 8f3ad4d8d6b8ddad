package dev.logcensus.cli.console;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends a command with no stack trace. Its message names the cause, then the way out. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Exit exit;

  public Failure(Exit exit, String message) {
    super(message);
    this.exit = exit;
  }

  public static Failure usage(String message) {
    return new Failure(Exit.USAGE, message);
  }

  public static Failure output(String cause) {
    return new Failure(Exit.OUTPUT, "cannot write " + cause);
  }

  /** Null stands for an option that was not given. */
  public static void requirePositive(String option, @Nullable Number value) {
    if (value != null && value.longValue() < 1) {
      throw usage(option + " must be at least 1, not " + value);
    }
  }

  public static Failure input(String message) {
    return new Failure(Exit.INPUT, message);
  }

  /** What the innermost cause says, since RMI and JNDI wrap it several times. */
  public static String reason(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return cause != null
        ? reason(cause)
        : Objects.requireNonNullElse(thrown.getMessage(), thrown.getClass().getSimpleName());
  }

  public Exit exit() {
    return exit;
  }
}

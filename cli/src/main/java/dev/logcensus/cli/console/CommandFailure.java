package dev.logcensus.cli.console;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ends a command with an exit code and no stack trace. Its message names the cause, then what to do
 * about it.
 */
public final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ExitCode exit;

  public CommandFailure(ExitCode exit, String message) {
    super(message);
    this.exit = exit;
  }

  public static CommandFailure usage(String message) {
    return new CommandFailure(ExitCode.USAGE, message);
  }

  public static CommandFailure output(String cause) {
    return new CommandFailure(ExitCode.OUTPUT, "cannot write " + cause);
  }

  /** Null stands for an option that was not given. */
  public static void requirePositive(String option, @Nullable Number value) {
    if (value != null && value.longValue() < 1) {
      throw usage(option + " must be at least 1, not " + value);
    }
  }

  public static CommandFailure input(String message) {
    return new CommandFailure(ExitCode.INPUT, message);
  }

  /** Returns what the innermost cause says, since RMI and JNDI wrap it several times. */
  public static String reason(Throwable thrown) {
    // The message of these two is only the file's name.
    if (thrown instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (thrown instanceof AccessDeniedException) {
      return "permission denied";
    }
    Throwable cause = thrown.getCause();
    return cause != null
        ? reason(cause)
        : Objects.requireNonNullElse(thrown.getMessage(), thrown.getClass().getSimpleName());
  }

  public ExitCode exit() {
    return exit;
  }
}

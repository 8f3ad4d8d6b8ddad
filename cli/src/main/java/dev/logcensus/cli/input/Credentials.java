package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.management.remote.JMXConnector;
import org.jspecify.annotations.Nullable;

/** Finds the user and password for remote JMX. No message ever repeats them. */
final class Credentials {
  static final String WAYS =
      "Set LOGCENSUS_JMX_USER and LOGCENSUS_JMX_PASSWORD, or give --credentials FILE.";

  private Credentials() {}

  /** Returns the environment for a JMX connector: empty if there are no credentials. */
  static Map<String, String[]> find(@Nullable Path file, Map<String, String> variables) {
    if (file != null) {
      return Map.of(JMXConnector.CREDENTIALS, read(file));
    }
    String user = variables.getOrDefault("LOGCENSUS_JMX_USER", "");
    String password = variables.getOrDefault("LOGCENSUS_JMX_PASSWORD", "");
    if (user.isEmpty() != password.isEmpty()) {
      throw CommandFailure.usage("only half of the credentials is set. " + WAYS);
    }
    return user.isEmpty()
        ? Map.of()
        : Map.of(JMXConnector.CREDENTIALS, new String[] {user, password});
  }

  static CommandFailure onCommandLine() {
    return CommandFailure.usage(
        "credentials are not taken from the command line, where others can read them. " + WAYS);
  }

  private static String[] read(Path file) {
    List<String[]> entries;
    try {
      entries =
          Files.readString(file)
              .replaceFirst("^\ufeff", "")
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty() && !line.startsWith("#"))
              .map(line -> line.split("\\s+", 2))
              .toList();
    } catch (IOException e) {
      // The message omits the file's name, because somebody may have typed the password in its
      // place.
      throw CommandFailure.usage(
          "cannot read the file given as --credentials (%s). It must be a readable UTF-8 file."
              .formatted(e.getClass().getSimpleName()));
    }
    if (entries.size() != 1 || entries.get(0).length != 2) {
      throw CommandFailure.usage(file + " must hold one line: the user, a space and the password.");
    }
    return entries.get(0);
  }
}

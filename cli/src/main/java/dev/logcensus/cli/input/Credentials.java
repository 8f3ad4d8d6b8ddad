package dev.logcensus.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.console.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user and password for a JMX port or a URL. No message ever repeats them. */
final class Credentials {
  private final String user;
  private final String password;

  private Credentials(String user, String password) {
    this.user = user;
    this.password = password;
  }

  /**
   * Takes them from the file, or else from the variables of this protocol, JMX or HTTP. A password
   * that was set for the one is never sent by the other.
   */
  static Optional<Credentials> find(
      String protocol, @Nullable Path file, Map<String, String> variables) {
    if (file != null) {
      return Optional.of(read(file));
    }
    String user = variables.getOrDefault("LOGCENSUS_" + protocol + "_USER", "");
    String password = variables.getOrDefault("LOGCENSUS_" + protocol + "_PASSWORD", "");
    if (user.isEmpty() != password.isEmpty()) {
      throw CommandFailure.usage("only half of the credentials is set. " + ways(protocol));
    }
    return user.isEmpty() ? Optional.empty() : Optional.of(new Credentials(user, password));
  }

  static String ways(String protocol) {
    return "Set LOGCENSUS_%1$s_USER and LOGCENSUS_%1$s_PASSWORD, or give --credentials FILE."
        .formatted(protocol);
  }

  static CommandFailure onCommandLine() {
    return CommandFailure.usage(
        "credentials are not taken from the command line, where others can read them. "
            + ways("JMX")
            + " For a URL, the variables have HTTP in place of JMX.");
  }

  String[] userAndPassword() {
    return new String[] {user, password};
  }

  /** Returns the value of HTTP's header. The user {@code Bearer} stands for a token. */
  String authorization() {
    if (password.strip().lines().count() > 1) {
      throw CommandFailure.usage("the password or token has a line break in it.");
    }
    return user.equalsIgnoreCase("Bearer")
        ? "Bearer " + password.strip()
        : "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  private static Credentials read(Path file) {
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
    return new Credentials(entries.get(0)[0], entries.get(0)[1]);
  }
}

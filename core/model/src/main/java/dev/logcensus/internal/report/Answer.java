package dev.logcensus.internal.report;

import com.google.gson.JsonObject;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The answer to one question about a snapshot, the same over JMX and on the command line. */
public interface Answer {
  /** Returns the answer for people. The caller must still make it {@link Printable}. */
  List<String> lines();

  /**
   * Returns the answer for programs. Fields may be added, but never removed or given another
   * meaning.
   */
  JsonObject json();

  /** Returns the statement that a reader will want to look at next, if there is one. */
  default Optional<Statement> lead() {
    return Optional.empty();
  }

  /** Returns the lines, safe to print. */
  default String text() {
    return lines().stream().map(line -> Printable.of(line) + "\n").collect(Collectors.joining());
  }
}

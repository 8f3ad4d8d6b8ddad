package dev.logcensus.internal.report;

import com.google.gson.JsonObject;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The answer to one question about a snapshot, the same over JMX and on the command line. */
public interface Answer {
  /** For people. Not yet {@link Printable}. */
  List<String> lines();

  /** For programs. Fields may be added, but never removed or given another meaning. */
  JsonObject json();

  /** The statement that a reader will want to look at next, if there is one. */
  default Optional<Statement> lead() {
    return Optional.empty();
  }

  /** The lines, safe to print. */
  default String text() {
    return lines().stream().map(line -> Printable.of(line) + "\n").collect(Collectors.joining());
  }
}

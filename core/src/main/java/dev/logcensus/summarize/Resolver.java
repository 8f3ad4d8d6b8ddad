package dev.logcensus.summarize;

import dev.logcensus.capture.Sighting;
import dev.logcensus.rules.Rules;
import dev.logcensus.statement.Statement;
import dev.logcensus.template.Deriver;
import dev.logcensus.template.Names;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Names the statement of a sighting: a literal as written, built text by its derived template. */
final class Resolver {
  /* Asking the JVM whether a string is a constant costs about a microsecond, so a flood must not pay
   * it for each event. Once a logger has sent many built texts in a row, a text is derived first, and
   * asked about only if its template has not been found built before. */
  private static final int FLOOD = 64;

  private final Deriver deriver = new Deriver();
  private final long[] foundBuilt = new long[4096];

  void use(Rules rules) {
    deriver.useMasks(rules.masks());
  }

  Collection<Statement> learned() {
    return deriver.learned();
  }

  Statement resolve(Loggers.Entry logger, Sighting sighting) {
    if (!sighting.mayBeLiteral()) {
      return derive(logger, sighting);
    }
    Statement derived = logger.builtInARow >= FLOOD ? derive(logger, sighting) : null;
    if (derived != null && foundBuilt[cellOf(derived)] == derived.id()) {
      return derived;
    }
    if (isConstant(sighting.text())) {
      logger.builtInARow = 0;
      return literal(logger, sighting);
    }
    logger.builtInARow++;
    derived = derived != null ? derived : derive(logger, sighting);
    foundBuilt[cellOf(derived)] = derived.id();
    return derived;
  }

  Statement resolve(Origin origin, Sighting first) {
    if (!origin.isExamined) {
      origin.literal = isConstant(first.text()) ? literal(origin.logger, first) : null;
      origin.isExamined = true;
    }
    // Built text is derived afresh, since masks and what was learned can change.
    return origin.literal != null ? origin.literal : derive(origin.logger, first);
  }

  private Statement derive(Loggers.Entry logger, Sighting sighting) {
    return deriver.derive(
        logger.name, logger.level, exceptionOf(sighting), sighting.textWithoutExceptionMessage());
  }

  private static Statement literal(Loggers.Entry logger, Sighting sighting) {
    return Statement.literal(logger.name, logger.level, sighting.text(), exceptionOf(sighting));
  }

  private static @Nullable String exceptionOf(Sighting sighting) {
    String raw = sighting.exception();
    return raw == null ? null : Names.className(raw);
  }

  /** A constant is the JVM's canonical instance. Interning a copy never makes the text one. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isConstant(String text) {
    return new String(text).intern() == text;
  }

  private int cellOf(Statement statement) {
    return (int) statement.id() & (foundBuilt.length - 1);
  }
}

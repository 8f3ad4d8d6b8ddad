package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Names the statement of a sighting: a literal as written, built text by its derived template. */
final class StatementResolver {
  /* Asking the JVM whether a string is a constant costs about a microsecond, so a flood must not pay
   * it for each event. Once a logger has sent many built texts in a row, a text is derived first, and
   * asked about only if its template has not been found built before. */
  private static final int FLOOD = 64;

  private final TemplateMiner deriver = new TemplateMiner();
  private final long[] foundBuilt = new long[4096];

  void use(Rules rules) {
    deriver.useMasks(rules.masks());
  }

  Collection<Statement> learned() {
    return deriver.learned();
  }

  Statement resolve(LoggerCache.Entry logger, QueuedEvent sighting) {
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

  Statement resolve(CounterState origin, QueuedEvent first) {
    if (!origin.isExamined) {
      origin.literal = isConstant(first.text()) ? literal(origin.logger, first) : null;
      origin.isExamined = true;
    }
    // Built text is derived afresh, since masks and what was learned can change.
    return origin.literal != null ? origin.literal : derive(origin.logger, first);
  }

  private Statement derive(LoggerCache.Entry logger, QueuedEvent sighting) {
    return deriver.derive(
        logger.name, logger.level, exceptionOf(sighting), sighting.textWithoutExceptionMessage());
  }

  private static Statement literal(LoggerCache.Entry logger, QueuedEvent sighting) {
    return Statement.literal(logger.name, logger.level, sighting.text(), exceptionOf(sighting));
  }

  private static @Nullable String exceptionOf(QueuedEvent sighting) {
    String raw = sighting.exception();
    return raw == null ? null : GeneratedNames.className(raw);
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

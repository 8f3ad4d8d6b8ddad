package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.List;

/** A statement and the type that the rules gave its latest events. */
public record TypedStatement(Statement statement, String type) {
  private static final List<Origin> ORIGINS = List.of(Origin.values());

  public long id() {
    return statement.id();
  }

  /** Combines two forms of one statement, keeping the more informative one and the later type. */
  TypedStatement updatedBy(TypedStatement later) {
    return merit(later.statement) > merit(statement)
        ? later
        : type.equals(later.type) ? this : new TypedStatement(statement, later.type);
  }

  /**
   * Returns the heap bytes that a summary retains for this statement. A literal template costs
   * nothing, because the application holds it anyway.
   */
  static long footprint(Statement statement) {
    return 80 + (statement.isLiteral() ? 0 : 40 + 2L * statement.template().length());
  }

  void writeTo(WireOutput out) {
    out.fixed(statement.id());
    out.text(statement.logger());
    out.number(statement.level().ordinal());
    out.text(statement.template());
    out.text(statement.exception() == null ? "" : statement.exception());
    out.number(statement.origin().ordinal());
    if (statement.isMined()) {
      out.fixed(statement.family());
    }
    out.text(type);
  }

  static TypedStatement readFrom(WireInput in) throws WireFormatException {
    long id = in.fixed();
    String logger = in.text();
    Level level = in.oneOf(Level.ALL);
    String template = in.text();
    String exception = in.text();
    Origin origin = in.oneOf(ORIGINS);
    long family = origin.isMined() ? in.fixed() : 0;
    return new TypedStatement(
        new Statement(
            id, logger, level, template, exception.isEmpty() ? null : exception, origin, family),
        in.text());
  }

  private static int merit(Statement statement) {
    return switch (statement.origin()) {
      case LITERAL -> 6;
      case CODE -> 5;
      case TEXT -> 4;
      case LEARNED -> statement.isWithheld() ? 2 : 3;
      case MASKED -> statement.isWithheld() ? 0 : 1;
    };
  }
}

package dev.logcensus.internal.statement;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The item that is counted: a logger, a level, a template and an exception class.
 *
 * @param id a hash of those four, the same in every JVM, framework and release
 * @param family for built text, a hash that a statement shares with all that it could ever fold
 *     with; 0 for a literal
 */
public record Statement(
    long id,
    String logger,
    Level level,
    String template,
    @Nullable String exception,
    Origin origin,
    long family) {

  /** Marks a variable in a derived template or a generated name. */
  public static final String VARIABLE = "<*>";

  /** Stands in for a template that may not be shown. */
  public static final String WITHHELD = "<built text>";

  /** Only this many characters of a message are copied or examined. */
  public static final int MAX_TEXT = 512;

  /** Where a template came from. */
  public enum Origin {
    /** A constant in the application's code, as written. */
    LITERAL,
    /** Built text after the fixed masking, which depends on that one message alone. */
    MASKED,
    /** Built text with variables that were learned by comparing messages. */
    LEARNED
  }

  public static Statement literal(
      String logger, Level level, String template, @Nullable String exception) {
    return of(logger, level, template, exception, Origin.LITERAL, 0);
  }

  public static Statement of(
      String logger,
      Level level,
      String template,
      @Nullable String exception,
      Origin origin,
      long family) {
    long id =
        Hashing.komihash5_0()
            .hashStream()
            .putString(logger)
            .putString(level.name())
            .putString(template)
            .putString(exception == null ? "" : exception)
            .getAsLong();
    return new Statement(id, logger, level, template, exception, origin, family);
  }

  public boolean isLiteral() {
    return origin == Origin.LITERAL;
  }

  public boolean isWithheld() {
    return !isLiteral() && template.equals(WITHHELD);
  }

  /** The same statement with no built text in it. */
  public Statement withheld() {
    return isLiteral()
        ? this
        : new Statement(id, logger, level, WITHHELD, exception, origin, family);
  }

  /** The id as users see it: 16 hex digits. */
  public String hexId() {
    return HexFormat.of().toHexDigits(id);
  }
}

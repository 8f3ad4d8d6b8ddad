package dev.logcensus.internal.statement;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.base.Hex;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A log statement, which is the item that logcensus counts. It is identified by its logger, level,
 * message template and exception class.
 *
 * <p>Where the application builds a message at run time ("built text") and its code gives no
 * template, one is mined from the text; see {@link Origin}. Mined statements that differ only in a
 * variable are later merged, which is called folding.
 *
 * @param id a hash of those four, the same in every JVM, framework and release
 * @param family for a mined statement, a hash that it shares with all that it could ever fold with;
 *     otherwise 0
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

  /** Where a template came from. Snapshots store the ordinal, so new constants go last. */
  public enum Origin {
    /** A constant in the application's code, as written. */
    LITERAL,
    /** Built text after the fixed masking, which depends on that one message alone. */
    MASKED,
    /** Built text with variables that were learned by comparing messages. */
    LEARNED,
    /** The constant parts that class files hold, with a variable for everything else. */
    CODE,
    /** No template: the code has no constant words for this message. */
    TEXT;

    /** Whether the template was guessed from messages, so that it may hold run-time data. */
    public boolean isMined() {
      return this == MASKED || this == LEARNED;
    }

    /** Returns the name that reports use. */
    public String label() {
      return isMined() ? "mined" : name().toLowerCase(Locale.ROOT);
    }
  }

  public static Statement literal(
      String logger, Level level, String template, @Nullable String exception) {
    return of(logger, level, template, exception, Origin.LITERAL, 0);
  }

  /** Returns a statement whose template was read from class files. */
  public static Statement code(
      String logger, Level level, String template, @Nullable String exception) {
    return of(logger, level, template, exception, Origin.CODE, 0);
  }

  /**
   * Returns the one statement for all messages of this logger, level and exception that have no
   * template.
   */
  public static Statement text(String logger, Level level, @Nullable String exception) {
    return of(logger, level, VARIABLE, exception, Origin.TEXT, 0);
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

  /**
   * Whether the template was mined from message text. Only such statements are folded or withheld.
   */
  public boolean isMined() {
    return origin.isMined();
  }

  public boolean isWithheld() {
    return isMined() && template.equals(WITHHELD);
  }

  /** Returns the same statement with no mined text in it. */
  public Statement withheld() {
    return isMined() ? new Statement(id, logger, level, WITHHELD, exception, origin, family) : this;
  }

  /** Returns the id as users see it: 16 hex digits. */
  public String hexId() {
    return Hex.of(id);
  }
}

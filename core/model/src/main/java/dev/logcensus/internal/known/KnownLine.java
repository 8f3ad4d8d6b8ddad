package dev.logcensus.internal.known;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.logcensus.internal.miner.LikelyNames;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One line of a known-statements file: a statement, and perhaps one cause of its exception.
 *
 * <pre>
 * ERROR shop.Cart "Lost {}" java.io.IOException caused by java.net.ConnectException in shop.Bank.open
 * </pre>
 *
 * @param isMined whether the template was inferred from messages, which the word "like" marks
 * @param cause the class of the root cause, or {@link #ANY_CAUSE}
 * @param place the method that threw it; null if it had no stack trace
 * @param caller in place of an exception, a method that logs it without words of its own
 */
public record KnownLine(
    Level level,
    String logger,
    boolean isMined,
    String template,
    @Nullable String exception,
    @Nullable String cause,
    @Nullable String place,
    @Nullable String caller) {
  static final String ANY_CAUSE = "*";

  private static final String FORM =
      "A line reads: LEVEL logger [like] \"template\" [exception [caused by exception] [in method] | from method]";
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_.$<>*/:\\[\\]-]+");
  private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final String NAME = "(" + QUOTED + "|[^\\h\"#]++)";
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)(TRACE|DEBUG|INFO|WARN|ERROR) NAME( like)? (QUOTED)(?: from NAME| NAME(?: caused by NAME)?(?: in NAME)?)?\\h*(#.*)?"
              .replace(" ", "\\h++")
              .replace("NAME", NAME)
              .replace("QUOTED", QUOTED));

  private static final int COMMENT = 9;

  /** A mined template may hold words of the log, so its likely names are left out. */
  public static KnownLine of(Statement statement) {
    String template = statement.isWithheld() ? Statement.VARIABLE : statement.template();
    return new KnownLine(
        statement.level(),
        statement.logger(),
        statement.isMined(),
        statement.isMined() ? LikelyNames.hide(template) : template,
        statement.exception(),
        null,
        null,
        null);
  }

  /** Returns the line for a method that logs this statement, with any exception or none. */
  public static KnownLine ofCaller(Statement statement, String method) {
    return new KnownLine(
        statement.level(),
        statement.logger(),
        false,
        statement.template(),
        null,
        null,
        null,
        method);
  }

  public static KnownLine of(Statement statement, Cause cause) {
    return of(statement).causedBy(cause.exception(), cause.place());
  }

  /**
   * Returns the lines that stand for a statement: one for each cause, or one for itself if it has
   * none. The JVM leaves the stack trace out of an exception that it throws often, which is no
   * other cause.
   */
  public static List<KnownLine> allOf(Statement statement, Summary summary) {
    List<Cause> causes = summary.causes().of(statement).stream().map(CauseCount::cause).toList();
    Set<String> traced =
        causes.stream()
            .filter(it -> it.at() != null)
            .map(Cause::exception)
            .collect(Collectors.toSet());
    return causes.isEmpty() || statement.exception() == null
        ? List.of(of(statement))
        : causes.stream()
            .filter(cause -> cause.at() != null || !traced.contains(cause.exception()))
            .map(cause -> of(statement, cause))
            .toList();
  }

  static boolean isOne(String text) {
    return LINE.matcher(text).matches();
  }

  /**
   * Reads a line without spaces around it.
   *
   * @throws IllegalArgumentException with what is wrong
   */
  static KnownLine parse(String text) {
    Matcher line = match(text);
    return new KnownLine(
        Level.valueOf(line.group(1).toUpperCase(Locale.ROOT)),
        unquoted(line.group(2)),
        line.group(3) != null,
        unquoted(line.group(4)),
        optional(line.group(6)),
        optional(line.group(line.group(7) == null && line.group(8) != null ? 6 : 7)),
        optional(line.group(8)),
        optional(line.group(5)));
  }

  /** Returns the comment at the end of a line that {@link #parse} accepts. */
  static @Nullable String commentOf(String text) {
    return match(text).group(COMMENT);
  }

  KnownLine causedBy(@Nullable String otherCause, @Nullable String otherPlace) {
    return new KnownLine(
        level, logger, isMined, template, exception, otherCause, otherPlace, caller);
  }

  /** Stands for all statements of this logger, level and exception. */
  KnownLine withoutTemplate() {
    return new KnownLine(level, logger, false, "", exception, null, null, null);
  }

  /**
   * Returns the line as in the file, safe to print. An exception that is its own root cause is
   * named once.
   */
  @Override
  public String toString() {
    return level
        + name(" ", logger)
        + (isMined ? " like " : " ")
        + quoted(template)
        + name(" ", exception)
        + name(" caused by ", place != null && Objects.equals(cause, exception) ? null : cause)
        + name(" in ", place)
        + name(" from ", caller);
  }

  private static Matcher match(String text) {
    Matcher line = LINE.matcher(text);
    if (!line.matches()) {
      throw new IllegalArgumentException("this is neither a statement nor a # comment. " + FORM);
    }
    return line;
  }

  private static String name(String prefix, @Nullable String name) {
    return name == null ? "" : prefix + (PLAIN_NAME.matcher(name).matches() ? name : quoted(name));
  }

  private static String quoted(String text) {
    return Printable.of(new JsonPrimitive(text).toString());
  }

  private static @Nullable String optional(@Nullable String word) {
    return word == null ? null : unquoted(word);
  }

  private static String unquoted(String word) {
    try {
      return word.startsWith("\"") ? JsonParser.parseString(word).getAsString() : word;
    } catch (JsonParseException e) {
      throw new IllegalArgumentException("a backslash in quotes must be doubled, as in Java.", e);
    }
  }
}

package dev.logcensus.internal.code;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import org.jspecify.annotations.Nullable;

/**
 * The result of looking for a message in the code: its template, and where the statement is.
 * Immutable.
 */
public final class Finding {
  private final String template;
  private final Origin origin;
  private final @Nullable CodeLocation source;

  /** Fits the statement's messages. */
  final TextPattern pattern;

  final Route route;

  /**
   * How a statement's words reached the framework. Its neighbours probably take the same way.
   *
   * @param callee the name of the method that the statement calls
   * @param prefixed whether a facade may put text before the words
   * @param suffixed whether a facade may put text after the words
   * @param provisional whether the words are a facade's own, so that other callers of the facade
   *     give texts that fit them too
   */
  record Route(String callee, boolean prefixed, boolean suffixed, boolean provisional) {}

  private Finding(
      String template,
      Origin origin,
      @Nullable CodeLocation source,
      TextPattern pattern,
      Route route) {
    this.template = template.intern();
    this.origin = origin;
    this.source = source;
    this.pattern = pattern;
    this.route = route;
  }

  static Finding of(Wording wording, CodeLocation source, Route route) {
    return new Finding(
        wording.template(),
        wording.isLiteral() ? Origin.LITERAL : Origin.CODE,
        source,
        wording.pattern().opened(route.prefixed, route.suffixed),
        route);
  }

  /** {@code mayHaveFacade} says whether the statement's neighbours may get a prefix. */
  static Finding text(@Nullable CodeLocation source, boolean mayHaveFacade) {
    Route route = new Route("", mayHaveFacade, false, false);
    return new Finding(Statement.VARIABLE, Origin.TEXT, source, TextPattern.ANY, route);
  }

  /** Returns the same statement behind a facade. */
  Finding via(Route facade) {
    return facade.equals(route)
        ? this
        : new Finding(
            template, origin, source, pattern.opened(facade.prefixed, facade.suffixed), facade);
  }

  /**
   * Holds nothing but text from class files and bundles, and {@code <*>}. It is not cut short. It
   * is interned, so that a table can find it by identity, as it finds the application's constants.
   */
  public String template() {
    return template;
  }

  /**
   * Returns {@code LITERAL} for a constant that is passed as written, {@code CODE} for built text,
   * and {@code TEXT} if the code has no constant words for the message or cannot be read.
   */
  public Origin origin() {
    return origin;
  }

  /**
   * Returns the call that supplies the words, or else the caller of the logging facade, if known.
   */
  public @Nullable CodeLocation source() {
    return source;
  }

  /** Returns the statement, with a long template cut short. */
  public Statement statement(String logger, Level level, @Nullable String exception) {
    String shown = template;
    if (template.length() > Statement.MAX_TEXT) {
      boolean splitsPair = Character.isLowSurrogate(template.charAt(Statement.MAX_TEXT - 1));
      shown = template.substring(0, Statement.MAX_TEXT - (splitsPair ? 2 : 1)) + "…";
    }
    return Statement.of(logger, level, shown, exception, origin, 0);
  }

  /** Returns roughly the bytes that it keeps alive. */
  int bytes() {
    return 240 + 2 * template.length() + 48 * pattern.parts().size();
  }

  @Override
  public String toString() {
    return origin.label() + " \"" + template + "\" at " + source;
  }
}

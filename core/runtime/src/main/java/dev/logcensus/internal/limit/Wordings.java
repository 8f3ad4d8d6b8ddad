package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.KnownTemplates;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a message's statement on the logging thread, for rate limits and tails, from the
 * templates that the summarizer has found so far. Any thread may ask, and a race only delays an
 * answer.
 */
final class Wordings {
  /** Enough for the capture to give a constant a counter, and so to look for it in the code. */
  private static final int TIMES_TO_EXAMINE = 4;

  private static final int RECENT = 1 << 13;
  private static final int BUILT = -1;

  private final KnownTemplates known;
  private final MessageShapes shapes = new MessageShapes();
  private final GuessCheck guesses;

  /** The identity hashes of recent strings. */
  private final int[] hashes = new int[RECENT];

  /** For each: 0 if it came once, {@link #BUILT}, or else how often it came as a constant. */
  private final byte[] timesSeen = new byte[RECENT];

  Wordings(Capture capture) {
    this.known = capture.templates();
    this.guesses = new GuessCheck(capture, shapes);
  }

  /**
   * Returns {@code format} itself for a literal, a {@link Finding} for built text, and null if the
   * code has yet to be read. This allocates nothing for a message like those before it.
   */
  <E> @Nullable Object of(
      String logger, Level level, String format, E event, EventDetails<E> details) {
    boolean hasWords = Placeholders.hasWords(format);
    String text = hasWords ? format : details.wordsOf(event, format);
    TemplateMatcher matcher = known.of(logger, level);
    Finding match = matcher.match(text);
    // A flood whose text two statements could have written is counted under the closest, too.
    Finding finding = match == null && matcher.fitsAny(text) ? matcher.closest(text) : match;
    boolean hasArguments = details.hasFormatString(event);
    int base = MessageShapes.baseOf(logger, finding == null ? "" : finding.template());
    int shape = MessageShapes.shapeOf(base, text, hasArguments);
    if (hasWords && format.length() <= Statement.MAX_TEXT) {
      // A literal may fit the template of a limited neighbour, and must not be taken for it.
      boolean isLikelyLiteral =
          match == null
              || (match.origin() == Statement.Origin.TEXT && hasArguments)
              || shapes.isNew(shape);
      int asConstant = timesSeenAsConstant(format, isLikelyLiteral);
      if (asConstant > 0) {
        shapes.markConstant(shape);
        if (hasArguments || known.holdsConstant(format)) {
          return format;
        } else if (asConstant <= TIMES_TO_EXAMINE) {
          return null;
        }
      }
    }
    if (finding != null) {
      return guesses.accepts(logger, level, text, finding, shape, event, details) ? finding : null;
    }
    return matcher.hasSeenText() && guesses.acceptsAsWordless(logger, level, text, event, details)
        ? matcher.closest(text)
        : null;
  }

  /** It is called about once a second. */
  void tick() {
    guesses.tick();
  }

  /** Returns a quicker way than {@link #of} to recognise most messages of this template. */
  BuiltMessages messagesOf(String logger, Level level, String template) {
    TemplateMatcher matcher = known.of(logger, level);
    Predicate<String> fits = matcher.quickTest(template);
    if (fits == null) {
      int base = MessageShapes.baseOf(logger, template);
      fits =
          text ->
              Placeholders.hasWords(text)
                  && guesses.hasConfirmedWords(base, text)
                  && isOf(template, matcher.match(text));
    }
    return new BuiltMessages(logger, template, fits, shapes);
  }

  private static boolean isOf(String template, @Nullable Finding match) {
    return match != null && match.template().equals(template);
  }

  /** {@code wording} is an answer of {@link #of}, and the names are as the framework has them. */
  static Statement statement(
      Object wording, String logger, Level level, @Nullable String exceptionClass) {
    String name = GeneratedNames.logger(logger);
    String exception = exceptionClass == null ? null : GeneratedNames.className(exceptionClass);
    return wording instanceof Finding finding
        ? finding.statement(name, level, exception)
        : Statement.literal(name, level, (String) wording, exception);
  }

  /**
   * Counts how often this string has come as a constant. Asking the JVM takes a microsecond, so
   * most strings are checked only when they recur.
   */
  private int timesSeenAsConstant(String text, boolean asksAtOnce) {
    int hash = System.identityHashCode(text);
    int at = hash & (RECENT - 1);
    boolean cameBefore = hashes[at] == hash;
    int before = cameBefore ? timesSeen[at] : 0;
    if (before == BUILT || before > TIMES_TO_EXAMINE) {
      return before;
    }
    int now = before + 1;
    if (before == 0) {
      now = !cameBefore && !asksAtOnce ? 0 : KnownTemplates.isInterned(text) ? 1 : BUILT;
    }
    hashes[at] = hash;
    timesSeen[at] = (byte) now;
    return now;
  }
}

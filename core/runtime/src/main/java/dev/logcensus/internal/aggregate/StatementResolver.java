package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.capture.CallStack;
import dev.logcensus.internal.capture.KnownTemplates;
import dev.logcensus.internal.capture.LoggedException;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statement of an event. A constant message is its own template; for one that was built
 * at run time, the template is read from the application's class files. What it learns from a stack
 * it publishes, so that logging threads can count the statement's next events without queueing
 * them. Not thread-safe.
 */
final class StatementResolver {
  /**
   * Asking the JVM whether a string is a constant costs about a microsecond. After this many built
   * texts in a row, a logger's texts are asked about only if they come with a stack.
   */
  private static final int FLOOD = 64;

  /** This holds some 11,000 statements, counting all of each class that builds a message. */
  private static final int MATCHER_BYTES = 8_000_000;

  /** Even a matcher without templates takes a kilobyte, with its logger's name and its entries. */
  private static final int MOST_MATCHERS = 8192;

  private final TemplateFinder finder = new TemplateFinder();
  private final KnownTemplates published;
  private final CallSites sites;

  /** By the logger's counted name, which all the generated names of one logger share. */
  private final MatcherCache matchers;

  StatementResolver(KnownTemplates published, CallSites sites) {
    this.published = published;
    this.sites = sites;
    // Logging threads must let go of what was evicted. The rest is published again as it is used.
    this.matchers = new MatcherCache(MOST_MATCHERS, MATCHER_BYTES, published::clear);
  }

  /** Returns null if the event had no stack, and nothing that is known can name it. */
  @Nullable Statement resolve(LoggerCache.CachedLogger logger, QueuedEvent event) {
    Statement named = event.statement();
    if (named != null) {
      return named;
    }
    CallStack stack = event.takeStack();
    Finding match = event.match();
    // A guess is matched again, since the text's own code may have been read meanwhile.
    if (match != null
        && stack == null
        && (!match.isGeneral() || event.text().equals(match.template()))) {
      return statementOf(match, logger, event);
    }
    boolean isConstant =
        event.mayBeConstant()
            && (stack != null || logger.builtInARow < FLOOD)
            && KnownTemplates.isInterned(event.text());
    logger.builtInARow = isConstant ? 0 : logger.builtInARow + 1;
    boolean isLiteral =
        isConstant && (event.hasFormatString() || published.holdsConstant(event.text()));
    TemplateMatcher matcher = matchers.get(logger.name, logger.level);
    Finding known =
        isLiteral || (stack != null && stack.hasFrames()) ? null : matcher.match(event.text());
    if (known != null) {
      publish(event, matcher);
      return statementOf(known, logger, event);
    }
    if (stack != null) {
      return readCode(logger, event, stack, matcher, isConstant, isLiteral);
    }
    if (isLiteral) {
      return literal(logger, event);
    }
    Finding closest = matcher.closest(event.text());
    return closest.origin() != Origin.TEXT || matcher.hasSeenText() || match != null
        ? statementOf(closest, logger, event)
        : null;
  }

  private Statement readCode(
      LoggerCache.CachedLogger logger,
      QueuedEvent event,
      CallStack stack,
      TemplateMatcher matcher,
      boolean isConstant,
      boolean isKnownLiteral) {
    Message message = new Message(event.logger(), logger.level, event.text(), stack.frames());
    Finding found = finder.find(stack, message);
    Statement statement;
    if (isKnownLiteral || (isConstant && finder.holdsConstant(stack, message))) {
      statement = literal(logger, event);
      rememberConstant(event);
    } else if (!stack.hasFrames()
        && found.origin() == Origin.TEXT
        && matcher.closest(event.text()).origin() != Origin.TEXT) {
      // A stack on the caller's thread has shown more than the logger's name does.
      return statementOf(matcher.closest(event.text()), logger, event);
    } else {
      statement = statementOf(found, logger, event);
      learn(logger, event, matcher, finder.extend(matcher, stack, message, found));
      boolean isWordless = found.origin() == Origin.TEXT;
      message
          .siteOf(found)
          .ifPresent(
              site -> published.sites().publish(logger.name, logger.level, site, isWordless));
    }
    CodeLocation source = found.source();
    if (source != null) {
      sites.add(statement, source, stack.hasFrames() ? event.weight() : 0);
    }
    return statement;
  }

  private void learn(
      LoggerCache.CachedLogger logger,
      QueuedEvent event,
      TemplateMatcher old,
      TemplateMatcher extended) {
    if (!extended.equals(old)) {
      matchers.put(logger.name, logger.level, extended);
    }
    publish(event, extended);
  }

  private void publish(QueuedEvent event, TemplateMatcher matcher) {
    if (!published.of(event.logger(), event.level()).equals(matcher)) {
      published.publish(event.logger(), event.level(), matcher);
    }
  }

  private void rememberConstant(QueuedEvent event) {
    if (!event.hasFormatString()) {
      published.publishConstant(event.text());
    }
  }

  private Statement statementOf(
      Finding finding, LoggerCache.CachedLogger logger, QueuedEvent event) {
    Statement statement = finding.statement(logger.name, logger.level, exceptionOf(event));
    CodeLocation source = finding.source();
    if (source != null) {
      sites.add(statement, source, 0);
    }
    return statement;
  }

  private static Statement literal(LoggerCache.CachedLogger logger, QueuedEvent event) {
    return Statement.literal(logger.name, logger.level, event.text(), exceptionOf(event));
  }

  private static @Nullable String exceptionOf(QueuedEvent event) {
    LoggedException exception = event.exception();
    return exception == null ? null : GeneratedNames.className(exception.className());
  }
}

package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.Reading;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.records.EventClassifier;
import dev.logcensus.internal.records.EventClassifier.LoggerType;
import dev.logcensus.internal.records.StackTrace;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.LimitLines;
import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/** Finds the statement, type and exception cause of an event in a log file. Not thread-safe. */
final class EventNamer {
  /** A running census does not count what its own limits write either. */
  private static final LogType NOTICES = new LogType("notices", 1, true);

  private final EventClassifier classifier;
  private final CodeTemplates.@Nullable Lookup code;
  private final boolean ignoresDigits;

  EventNamer(Rules rules, CodeTemplates.@Nullable Lookup code) {
    classifier = new EventClassifier(rules);
    this.code = code;
    ignoresDigits = code == null && rules.masks().isEmpty();
  }

  /**
   * Whether the result is the same whichever digits a message has. A user's mask or a constant in
   * the code can depend on them.
   */
  boolean ignoresDigits() {
    return ignoresDigits;
  }

  /**
   * Templates in the code cover all lines of a message. The miner takes the first that has text.
   */
  boolean needsWholeMessage(LineFields firstLine) {
    return code != null
        || firstLine.isIncomplete
        || firstLine.message.chars().noneMatch(Character::isLetterOrDigit);
  }

  /**
   * Names one event.
   *
   * @param fileLogger stands in if the event names no logger
   * @param following what followed the event's first line, if anything did
   * @param mayBeInCode false for text that no logger seems to have written
   */
  EventKind name(
      LineFields fields, String fileLogger, @Nullable StackTrace following, boolean mayBeInCode) {
    StackTrace trace = fields.stackTrace != null ? StackTrace.parse(fields.stackTrace) : following;
    String exception =
        fields.exception != null || trace == null ? fields.exception : trace.thrown();
    Cause cause = trace == null ? null : classifier.causeOf(trace);
    boolean isOmitted = trace != null && trace.isOmitted();
    String name = requireNonNullElse(fields.logger, fileLogger);
    name = code == null || fields.logger == null ? name : code.fullName(name);
    LoggerType logger = classifier.classify(name, fields.level);
    LogType type = classifier.typeOf(logger, fields.type);
    if (LimitLines.isOne(fields.message)) {
      return EventKind.of(Statement.text(logger.logger(), fields.level, null), NOTICES)
          .with(Reading.NOTICE);
    }
    LineFields.Request request = fields.request;
    if (request != null) {
      Statement statement =
          classifier.maskRequest(logger, request.method(), request.target(), request.status());
      return new EventKind(statement, type, cause, null, null, isOmitted, fields.reading);
    }
    if (code == null || (!mayBeInCode && fields.reading != Reading.GUESSED)) {
      return new EventKind(
          classifier.mask(logger, exception, fields.message),
          type,
          cause,
          null,
          null,
          isOmitted,
          fields.reading);
    }
    Finding finding = code.find(name, fields.level, fields.message);
    Statement statement =
        finding.statement(
            logger.logger(),
            fields.level,
            exception == null ? null : GeneratedNames.className(exception));
    Statement variant =
        finding.origin() == Statement.Origin.TEXT
            ? classifier.mask(logger, exception, fields.message)
            : null;
    return new EventKind(
        statement, type, cause, finding.source(), variant, isOmitted, fields.reading);
  }
}

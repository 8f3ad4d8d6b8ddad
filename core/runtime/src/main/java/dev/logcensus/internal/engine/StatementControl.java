package dev.logcensus.internal.engine;

import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.report.OutputText;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.LimitDuration;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.LimitTerms;
import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.threads.SerialExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries out an operator's limit and tail operations on a statement, with the arguments as they
 * were typed. Any thread may call. Bad arguments throw an {@link IllegalArgumentException} whose
 * message is for the user.
 */
public final class StatementControl {
  private static final int LONGEST_TAIL_SECONDS = 60;
  private static final long LAST_LINES_MILLIS = 3000;

  /** If the application's log is stuck, further lines about limits are dropped. */
  private static final int MOST_WAITING_LINES = 4096;

  private final Engine engine;
  private final Limiter limiter;
  private final SerialExecutor lines;

  StatementControl(Engine engine, SerialExecutor lines) {
    this.engine = engine;
    this.limiter = engine.limiter();
    this.lines = lines;
  }

  static void writeLine(SerialExecutor lines, Runnable writing) {
    if (lines.backlog() < MOST_WAITING_LINES) {
      lines.execute(writing);
    }
  }

  /**
   * Sets a limit, for an hour if {@code duration} is empty, and says what that means.
   *
   * @param target a statement's id, or {@link LimitTerms#LOGGER} and a logger's name
   */
  public String limit(@Nullable String target, @Nullable String terms, @Nullable String duration) {
    LimitTerms asked = LimitTerms.parse(terms);
    Duration time = LimitDuration.parse(duration);
    Summary summary = engine.read(Window.ALL).summary();
    LoggerPattern logger = loggerOf(target);
    Statement statement = logger == null ? rowOf(target, summary).statement() : null;
    if (!engine.isEnabled()) {
      throw new IllegalArgumentException(
          "no limit acts while the attribute Enabled is false. Set it to true first");
    }
    LimitRule rule =
        asked.ruleFor(
            statement == null ? "" : statement.hexId(),
            logger == null ? LoggerPattern.ALL : logger);
    List<String> answer = new ArrayList<>();
    if (statement != null) {
      if (engine.rules().classify(statement.logger(), statement.level()).ignored()) {
        throw new IllegalArgumentException(
            "the rules ignore this statement's events, and no limit acts on what is not counted");
      }
      Optional<String> idle = asked.whyIdleOn(statement);
      if (idle.isPresent()) {
        throw new IllegalArgumentException(idle.get());
      }
      if (!(asked.remedy() instanceof TraceRate)) {
        LimitAdvice.caution(statement).ifPresent(answer::add);
      }
    } else if (summary.statements().stream().noneMatch(it -> rule.matches(it.logger(), it))) {
      answer.add("No statement that this limit is for has logged yet. Check the logger's name.");
    }
    String set = limiter.limit(rule, statement, summary, time);
    engine.limitsChanged();
    List<String> gaps = limiter.gaps();
    answer.addAll(gaps);
    unstoppable().ifPresent(answer::add);
    answer.add(
        Character.toUpperCase(set.charAt(0))
            + set.substring(1)
            + (gaps.isEmpty() ? "." : ", unless its calls are among those."));
    return String.join("\n", answer);
  }

  /**
   * Lifts what {@link #limit} has set: for a statement, for a logger and all below it, or for all
   * if {@code target} is empty.
   */
  public String unlimit(@Nullable String target) {
    LoggerPattern logger =
        target == null || target.isBlank() ? LoggerPattern.ALL : loggerOf(target);
    CountAnswer named =
        logger == null ? new CountAnswer("all", engine.read(Window.ALL).summary(), target) : null;
    List<String> lifted =
        limiter.lift(
            (rule, statement) ->
                statement == null
                    ? logger != null && logger.includes(rule.loggers().get(0))
                    : named != null
                        ? statement.id() == named.id()
                        : logger != null && logger.matches(statement.logger()),
            "the limit was lifted");
    engine.limitsChanged();
    List<String> answer = new ArrayList<>();
    lifted.forEach(subject -> answer.add("Lifted the limit of " + subject + "."));
    if (named != null) {
      named.row().ifPresent(row -> answer.addAll(limiter.listing().remaining(row.statement())));
    }
    return answer.isEmpty() ? Reply.NOTHING_LIFTED : String.join("\n", answer);
  }

  /** Returns the limits in force, one to a line. */
  public String limits() {
    engine.code().catchUp();
    List<String> all = new ArrayList<>(limiter.listing().describe());
    if (all.isEmpty()) {
      return Reply.NO_LIMITS;
    }
    all.addAll(limiter.gaps());
    unstoppable().ifPresent(all::add);
    if (!engine.isEnabled()) {
      all.add("No limit acts now, because the attribute Enabled is false.");
    }
    return String.join("\n", all);
  }

  /** Waits for the next events of a statement, and returns them as they were written. */
  public List<String> tail(@Nullable String id, int count, int seconds) {
    if (engine.rules().builtText() == BuiltTextPolicy.WITHHOLD) {
      throw new IllegalArgumentException(
          "tail would show log text, and the rules say builtText: withhold");
    }
    requireBetweenOneAnd(Tails.MOST_EVENTS, "count", count);
    requireBetweenOneAnd(LONGEST_TAIL_SECONDS, "seconds", seconds);
    Statement statement = rowOf(id, engine.read(Window.ALL).summary()).statement();
    return engine.capture().tails().await(statement, count, Duration.ofSeconds(seconds));
  }

  /** Ends the limits whose time is up, so that the log says so before their floods return. */
  void expire() {
    limiter.expire();
    engine.limitsChanged();
  }

  /** Ends every limit, as the census stops, and gives their last lines a moment to be written. */
  public void endAll() {
    if (limiter.isActive()) {
      limiter.endAll();
      engine.limitsChanged();
    }
    lines.await(LAST_LINES_MILLIS);
  }

  /**
   * Writes the limits' totals to the application's log, which is about to be closed. It waits only
   * a moment for that, and never throws.
   */
  public void writeTotals() {
    try {
      if (limiter.isActive()) {
        limiter.writeTotals();
        lines.await(LAST_LINES_MILLIS);
      }
    } catch (RuntimeException | Error noThread) {
      engine.faults().add(noThread);
    }
  }

  /** Says which destination gets suppressed events all the same, if one does. */
  private Optional<String> unstoppable() {
    return Optional.ofNullable(engine.capture().destinations().unstoppable())
        .map(destination -> OutputText.unstoppable(destination.name));
  }

  /** Null if the target is an id. */
  private static @Nullable LoggerPattern loggerOf(@Nullable String target) {
    String typed = String.valueOf(target).strip();
    return typed.startsWith(LimitTerms.LOGGER)
        ? LoggerPattern.parse(typed.substring(LimitTerms.LOGGER.length()).strip())
        : null;
  }

  private static Row rowOf(@Nullable String id, Summary summary) {
    return new CountAnswer("all", summary, id)
        .row()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no listed statement has the id " + String.valueOf(id).strip()));
  }

  private static void requireBetweenOneAnd(int most, String name, int value) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(
          "%s must be between 1 and %d, not %d".formatted(name, most, value));
    }
  }
}

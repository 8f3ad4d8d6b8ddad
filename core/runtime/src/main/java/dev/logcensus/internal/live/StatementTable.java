package dev.logcensus.internal.live;

import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Holds the statements of the running application, in bounded memory. Any thread may look one up or
 * add one, and none waits; only the summarizer harvests and evicts.
 */
@SuppressWarnings("ReferenceEquality") // A string is known by its identity, in one comparison.
public final class StatementTable {
  /** Some 18,000 format strings, or 10,000 statements that build their text. */
  private static final long CAPACITY = 16_000_000;

  /** A quarter of these are in use at most, so a run of probes is nearly never full. */
  private static final int SLOTS = 1 << 16;

  private static final int PROBES = 16;

  /** After a minute, an event counts a twentieth towards its statement's staying. */
  private static final double DECAY_IN_A_TICK = 0.95;

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(LiveStatement[].class);

  /** By their logger and the identity of their text. */
  private final @Nullable LiveStatement[] slots = new LiveStatement[SLOTS];

  /** All that may have counts to harvest, also those that have left their slots. */
  private final Queue<LiveStatement> all = new ConcurrentLinkedQueue<>();

  private final Room room = new Room(CAPACITY);
  private final LoggerTable loggers = new LoggerTable(room);

  public LiveLogger logger(String rawName, Level level) {
    return loggers.of(rawName, level);
  }

  /** Counts an event that nothing else has room for: by its logger, or else only by its type. */
  public void shed(LiveLogger logger, Channel channel, long bytes) {
    if (!logger.unknown.counter(channel, null).add(bytes)) {
      loggers.overflowOf(logger.rawName, logger.level).unknown.counter(channel, null).add(bytes);
    }
  }

  /** Returns the statement whose format string is this very instance, if there is one. */
  public @Nullable LiveStatement ofConstant(LiveLogger logger, String text) {
    return logger.hasConstantOfLength(text.length()) ? get(logger, text) : null;
  }

  /** Returns the statement that the logger's templates give for the text, if they give one. */
  public @Nullable LiveStatement matching(
      LiveLogger logger, CharSequence text, boolean hasArguments) {
    Finding finding = logger.matcher().match(text, hasArguments);
    return finding == null ? null : of(logger, finding);
  }

  /** Returns the likeliest statement for a text that has no match, if any is likely. */
  public @Nullable LiveStatement closest(
      LiveLogger logger, CharSequence text, boolean hasArguments) {
    Finding finding = logger.matcher().closest(text, hasArguments);
    return finding == null ? null : of(logger, finding);
  }

  /** Returns the statement that was found in the code, and adds it if it is new. */
  public LiveStatement of(LiveLogger logger, Finding finding) {
    LiveStatement known = get(logger, finding.template());
    if (known == null) {
      return add(LiveStatement.of(logger, finding));
    }
    if (!known.isConfirmed()) {
      known.confirm();
    }
    return known;
  }

  /**
   * Returns the statement of an interned string, and adds it if it is new.
   *
   * @param question will tell whether the string is a constant; null if the caller knows
   * @param isCertain whether it is known to be a constant already
   */
  public LiveStatement addConstant(
      LiveLogger logger,
      String text,
      boolean hasArguments,
      LiveLogger.@Nullable Question question,
      boolean isCertain) {
    logger.noteConstantOfLength(text.length());
    LiveStatement constant = get(logger, text);
    if (constant == null) {
      constant =
          add(LiveStatement.presumedLiteral(logger, text, hasArguments, question, isCertain));
    }
    if (isCertain && !constant.isConfirmed()) {
      constant.confirm();
    }
    return constant;
  }

  /** Gives the events of a string that only seemed to be a constant to their true statement. */
  public void refute(LiveStatement presumed, LiveStatement truth) {
    if (!presumed.isConfirmed()) {
      presumed.countAs(truth);
      presumed.logger.noteRefuted();
      // Where each event would presume it again, the table remembers that it is no constant.
      if (!presumed.logger.hidesConstants()) {
        vacate(presumed.plain());
      }
    }
  }

  /**
   * Returns the statement that a counter's events belong to, which may be the unknown one. Null
   * while that waits for code to be read.
   *
   * @param inDoubt the loggers that have such code
   */
  public @Nullable LiveStatement settle(LiveStatement statement, Set<LiveLogger> inDoubt) {
    if (statement.isUnknown()) {
      return statement;
    }
    LiveLogger logger = statement.logger;
    if (statement.countsAs() == null && !statement.isAwaitingCode() && !inDoubt.contains(logger)) {
      // There was no room to ask. What comes with arguments is nearly always a format string.
      LiveStatement plain = statement.plain();
      if (plain.hasArguments && !logger.internsData()) {
        plain.confirm();
      } else {
        LiveStatement closest = closest(logger, plain.text, plain.hasArguments);
        refute(plain, closest == null ? logger.unknown : closest);
      }
    }
    return statement.countsAs();
  }

  /** Hands over all that was counted before this call, by the statements that are settled. */
  public void harvest(Counter.Harvest to, Set<LiveLogger> inDoubt) {
    for (LiveStatement statement : all) {
      if (settle(statement, inDoubt) != null) {
        statement.harvest(to);
      }
    }
    loggers.all().forEach(logger -> logger.unknown.harvest(to));
  }

  public void use(Rules rules) {
    loggers.use(rules);
  }

  /** Runs once a second. If room is short, it evicts the third of the statements that log least. */
  public void tidy(Counter.Harvest to) {
    boolean isShort = room.isShort();
    for (LiveStatement statement : all) {
      statement.activity = DECAY_IN_A_TICK * statement.activity + (double) statement.endTick(to);
    }
    if (isShort) {
      all.stream()
          .filter(statement -> statement.countsAs() != null)
          .sorted(Comparator.comparingDouble(statement -> statement.activity))
          .limit((all.size() + 2) / 3)
          .forEach(this::vacate);
    }
    long used = 0;
    for (Iterator<LiveStatement> each = all.iterator(); each.hasNext(); ) {
      LiveStatement statement = each.next();
      if (statement.countsAs() != null && statement.isVacated) {
        statement.close(to);
        each.remove();
      } else {
        statement.logger.hasStatements = true;
        used += statement.footprint();
      }
    }
    for (LiveLogger logger : loggers.all()) {
      logger.unknown.endTick(to);
      if (isShort && !logger.hasStatements && !logger.isInDoubt() && !logger.isOverflow()) {
        logger.isEvicted = true;
      }
      used += logger.isEvicted ? 0 : logger.footprint();
      logger.hasStatements = false;
      logger.walksInTick = 0;
      logger.dropAnsweredQuestion();
    }
    loggers.removeEvicted(logger -> logger.unknown.close(to));
    room.correct(used);
  }

  private @Nullable LiveStatement get(LiveLogger logger, String text) {
    int first = placeOf(logger, text);
    // An eviction leaves a gap, so an empty slot does not end the search.
    for (int probe = 0; probe < PROBES; probe++) {
      // A plain read is safe, because a statement's fields are final or volatile.
      LiveStatement statement = slots[(first + probe) & (SLOTS - 1)];
      if (statement != null && statement.text == text && statement.logger == logger) {
        return statement;
      }
    }
    return null;
  }

  /** Returns the statement, or the same one that another thread has just added. */
  private LiveStatement add(LiveStatement made) {
    if (made.logger.isEvicted || !made.logger.take(made.footprint())) {
      return made.neverHarvested();
    }
    // It is listed before any thread can find it and count in it.
    all.add(made);
    int first = placeOf(made.logger, made.text);
    for (int probe = 0; probe < PROBES; probe++) {
      int at = (first + probe) & (SLOTS - 1);
      var other = (LiveStatement) SLOT.compareAndExchange(slots, at, (LiveStatement) null, made);
      if (other == null) {
        return made;
      }
      if (other.text == made.text && other.logger == made.logger) {
        made.countAs(other);
        made.isVacated = true;
        return other;
      }
    }
    made.isVacated = true;
    return made;
  }

  private void vacate(LiveStatement statement) {
    int first = placeOf(statement.logger, statement.text);
    for (int probe = 0; probe < PROBES; probe++) {
      SLOT.compareAndSet(slots, (first + probe) & (SLOTS - 1), statement, (LiveStatement) null);
    }
    statement.isVacated = true;
  }

  private static int placeOf(LiveLogger logger, String text) {
    return ((System.identityHashCode(text) + logger.hash) * 0x9e3779b9) >>> 16;
  }
}

package dev.logcensus.internal.live;

import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One logger at one level, with the templates that are known for it. Loggers whose names differ
 * only in a generated part, such as {@code job.17}, share one.
 */
public final class LiveLogger {
  /** A request to read the code behind one of its messages. */
  public interface Question {
    boolean isOpen();
  }

  /** The name of a logger that only counts what other loggers had no room for. */
  static final String OVERFLOW = "\n".concat(Statement.VARIABLE);

  /** After so many interned texts that were no constants, being interned says nothing here. */
  private static final int MOST_REFUTED = 64;

  /** The name as the framework has it, by which the rules go. Of generated names, the first. */
  public final String rawName;

  /** The name that its statements are counted under. */
  public final String name;

  public final Level level;

  /** Stands for the statements whose code has not been read. What it counts is shed. */
  public final LiveStatement unknown;

  private final Room room;
  public final int hash;

  private volatile TemplateMatcher matcher = TemplateMatcher.EMPTY;
  private volatile int matcherBytes;

  /** Has a bit for the length of each constant, modulo 64. */
  private final AtomicLong constantLengths = new AtomicLong();

  private volatile boolean internsData;
  private volatile boolean hidesConstants;
  private final AtomicInteger refuted = new AtomicInteger();
  private final AtomicReference<@Nullable Question> lastQuestion = new AtomicReference<>();

  /** Not volatile, since every log call reads it. A call that sees it late only loses time. */
  boolean isEvicted;

  /** Whether the rules ignore its events, so that their code need not be read. */
  public volatile boolean isIgnored;

  /** How many of its messages have had their stack read in this second. A race may lose one. */
  public int walksInTick;

  // Only the summarizer touches these.
  boolean hasStatements;
  private @Nullable Rules classifiedBy;
  private @Nullable LogType type;

  LiveLogger(String rawName, String name, Level level, Room room) {
    this.rawName = rawName;
    this.name = name;
    this.level = level;
    this.room = room;
    this.hash = name.hashCode() + level.ordinal();
    this.unknown = LiveStatement.unknownOf(this);
  }

  public TemplateMatcher matcher() {
    return matcher;
  }

  public void use(TemplateMatcher next) {
    if (!next.equals(matcher)) {
      int bytes = next.bytes();
      take(bytes - matcherBytes);
      matcherBytes = bytes;
      hidesConstants = level.isSevere() && next.match("Any words at all", false) != null;
      matcher = next;
    }
  }

  /**
   * Whether it logs warnings or errors, and so many different texts that its templates take any. A
   * new constant is then worth the cost of interning each text.
   */
  public boolean hidesConstants() {
    return hidesConstants && refuted.get() < MOST_REFUTED;
  }

  void noteRefuted() {
    refuted.updateAndGet(count -> Math.min(MOST_REFUTED, count + 1));
  }

  /** Whether it has been seen to log an interned format string that was no constant of the code. */
  public boolean internsData() {
    return internsData;
  }

  public void noteInternedData() {
    internsData = true;
  }

  /** For the summarizer. */
  @SuppressWarnings("ReferenceEquality") // rules are told apart by identity
  public LogType type(Rules rules) {
    LogType known = type;
    if (known == null || classifiedBy != rules) {
      known = rules.classify(rawName, level);
      type = known;
      classifiedBy = rules;
    }
    return known;
  }

  /**
   * Spares most built text its first identity hash, which is a call into the JVM, and costs about
   * as much as matching it.
   */
  boolean hasConstantOfLength(int length) {
    return (constantLengths.getPlain() & 1L << length) != 0;
  }

  void noteConstantOfLength(int length) {
    for (long known = constantLengths.get();
        !constantLengths.compareAndSet(known, known | 1L << length); ) {
      known = constantLengths.get();
    }
  }

  /** False if the table has no room. */
  boolean take(int bytes) {
    return room.take(bytes, level) || isOverflow();
  }

  public boolean isOverflow() {
    return name.equals(OVERFLOW);
  }

  /** Whether a message of this logger waits for code that has not been read. */
  public boolean isInDoubt() {
    Question last = lastQuestion.get();
    return last != null && last.isOpen();
  }

  public void awaitCode(Question question) {
    lastQuestion.set(question);
  }

  /** Lets go of an answered question, which holds a message of the application. */
  void dropAnsweredQuestion() {
    lastQuestion.updateAndGet(last -> last != null && last.isOpen() ? last : null);
  }

  int footprint() {
    return 240 + 2 * (rawName.length() + name.length()) + matcherBytes + unknown.footprint();
  }
}

package dev.logcensus.internal.summary;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts, for each statement, where its exceptions were thrown. Every statement has its own
 * capacity. An evicted cause sets a bit (a "mark") in a hashed bit set, so that it is never later
 * reported as new by mistake.
 */
public final class CauseCounts {
  /** A statement with twice this many causes is cut down to this many. */
  private static final int CAPACITY = 128;

  /** The smallest capacity, which holds the latest, the rarest and the most frequent cause. */
  private static final int MIN_CAPACITY = 3;

  private static final long BUDGET = 1_000_000;
  private static final int MARKS = 1 << 16;
  private static final int MAX_STORED_STATEMENTS = 1 << 16;

  /** Used in place of a cause's id in a mark, to say that some events' causes were never read. */
  private static final long UNREAD = 0;

  private final Map<Long, StatementCauses> byId = new HashMap<>();
  private final BitSet marks = new BitSet(0);
  private long growth;

  CauseCounts() {}

  /** Counts events of a statement that had this cause. Null if it had none, or none was read. */
  public void add(Statement statement, @Nullable Cause cause, long events) {
    if (cause == null) {
      if (statement.exception() != null) {
        addUnread(statement);
      }
      return;
    }
    StatementCauses causes =
        causesOf(statement.id(), siteOf(statement), statement.level().isSevere());
    if (causes.add(new CauseCount(cause, events))) {
      growth += StatementCauses.footprint(cause);
      limit(causes);
      if (growth > BUDGET / 8) {
        fit(BUDGET);
      }
    }
  }

  /** Notes that the cause of some event of this statement was not read. */
  public void addUnread(Statement statement) {
    marks.set(markOf(siteOf(statement), UNREAD));
  }

  /** Returns the statement's causes, the most frequent first. */
  public List<CauseCount> of(Statement statement) {
    StatementCauses causes = byId.get(statement.id());
    return causes == null
        ? List.of()
        : causes.counts().stream()
            .sorted(
                comparingLong((CauseCount count) -> -count.events())
                    .thenComparingLong(count -> count.cause().id()))
            .toList();
  }

  /**
   * Whether the cause is listed under the statement. The JVM leaves the stack trace out of an
   * exception that it throws often, so a cause without one matches any of its class.
   */
  public boolean saw(Statement statement, Cause cause) {
    return ofClass(statement, cause)
        .anyMatch(held -> cause.at() == null || held.id() == cause.id());
  }

  /** Whether the cause may have occurred under a statement that did occur. */
  boolean mightHaveSeen(Statement statement, Cause cause) {
    long site = siteOf(statement);
    List<Cause> ofClass = ofClass(statement, cause).toList();
    return !byId.containsKey(statement.id())
        || saw(statement, cause)
        || (ofClass.size() == 1 && ofClass.get(0).at() == null)
        || marks.get(markOf(site, cause.id()))
        || marks.get(markOf(site, UNREAD));
  }

  void add(CauseCounts other) {
    marks.or(other.marks);
    other.byId.forEach(this::absorb);
    if (!other.byId.isEmpty()) {
      fit(BUDGET);
    }
  }

  boolean isEmpty() {
    return byId.isEmpty() && marks.isEmpty();
  }

  /** Notes that causes of any statement may be missing. */
  public void addUnreadEverywhere() {
    marks.set(0, MARKS);
  }

  /** Moves entries to their new ids after {@link Summary#fold} has merged statements. */
  void regroup(LongUnaryOperator newId) {
    FormerIds.move(byId, newId, this::absorb);
  }

  /**
   * Shrinks to {@code bytes}. It cuts the longest lists first, and only then drops statements, WARN
   * and above last.
   */
  void fit(long bytes) {
    growth = 0;
    for (int capacity = CAPACITY; capacity >= MIN_CAPACITY && footprint() > bytes; capacity /= 2) {
      for (StatementCauses causes : byId.values()) {
        mark(causes, causes.shrinkTo(capacity));
      }
    }
    BoundedMaps.fit(
        byId,
        bytes,
        StatementCauses::footprint,
        Comparator.comparing(causes -> causes.isSevere),
        causes -> mark(causes, causes.counts()));
  }

  void writeTo(WireOutput out) {
    out.bytes(marks.toByteArray());
    out.map(
        byId,
        WireOutput::fixed,
        (to, causes) -> {
          to.fixed(causes.site);
          to.flag(causes.isSevere);
          to.number(causes.counts().size());
          causes.counts().forEach(count -> write(count, to));
        });
  }

  void readFrom(WireInput in) throws WireFormatException {
    marks.or(BitSet.valueOf(in.bytes("bytes of marks", MARKS / Byte.SIZE)));
    for (int left = in.count("statements with causes", MAX_STORED_STATEMENTS); left > 0; left--) {
      StatementCauses causes = causesOf(in.fixed(), in.fixed(), in.flag());
      for (int more = in.count("causes", 2 * CAPACITY); more > 0; more--) {
        Cause cause = new Cause(in.fixed(), in.text(), in.flag() ? Sources.read(in) : null, null);
        causes.add(new CauseCount(cause, in.number()));
      }
      limit(causes);
    }
  }

  /** Writes the application's frames under the causes that have one. */
  void writeOwnFramesTo(WireOutput out) {
    Map<Long, List<Cause>> known = new HashMap<>();
    byId.forEach(
        (id, causes) ->
            known.put(
                id,
                causes.counts().stream()
                    .map(CauseCount::cause)
                    .filter(it -> it.under() != null)
                    .toList()));
    known.values().removeIf(List::isEmpty);
    out.map(
        known,
        WireOutput::fixed,
        (to, causes) -> {
          to.number(causes.size());
          for (Cause cause : causes) {
            to.fixed(cause.id());
            Sources.write(requireNonNull(cause.under()), to);
          }
        });
  }

  /** Call it after {@link #readFrom}. */
  void readOwnFramesFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("statements with causes", MAX_STORED_STATEMENTS); left > 0; left--) {
      StatementCauses causes = byId.get(in.fixed());
      for (int more = in.count("causes", 2 * CAPACITY); more > 0; more--) {
        long id = in.fixed();
        CodeLocation frame = Sources.read(in);
        if (causes != null) {
          causes.setOwnFrame(id, frame);
        }
      }
    }
  }

  private static void write(CauseCount count, WireOutput out) {
    CodeLocation at = count.cause().at();
    out.fixed(count.cause().id());
    out.text(count.cause().exception());
    out.flag(at != null);
    if (at != null) {
      Sources.write(at, out);
    }
    out.number(count.events());
  }

  private Stream<Cause> ofClass(Statement statement, Cause cause) {
    StatementCauses causes = byId.get(statement.id());
    return causes == null
        ? Stream.empty()
        : causes.counts().stream()
            .map(CauseCount::cause)
            .filter(held -> held.exception().equals(cause.exception()));
  }

  private StatementCauses causesOf(long id, long site, boolean isSevere) {
    return byId.computeIfAbsent(id, absent -> new StatementCauses(site, isSevere));
  }

  private void absorb(long id, StatementCauses other) {
    StatementCauses causes = causesOf(id, other.site, other.isSevere);
    other.counts().forEach(causes::add);
    limit(causes);
  }

  private void limit(StatementCauses causes) {
    if (causes.counts().size() >= 2 * CAPACITY) {
      mark(causes, causes.shrinkTo(CAPACITY));
    }
  }

  /**
   * Marks evicted causes. Each is also marked in the form that it would have without a stack trace.
   */
  private void mark(StatementCauses causes, Collection<CauseCount> evicted) {
    for (CauseCount count : evicted) {
      marks.set(markOf(causes.site, count.cause().id()));
      marks.set(markOf(causes.site, Cause.of(count.cause().exception(), null).id()));
    }
  }

  private long footprint() {
    return byId.values().stream().mapToLong(StatementCauses::footprint).sum();
  }

  private static long siteOf(Statement statement) {
    return Statement.text(statement.logger(), statement.level(), statement.exception()).id();
  }

  private static int markOf(long site, long cause) {
    return (int) (site ^ cause) & (MARKS - 1);
  }
}

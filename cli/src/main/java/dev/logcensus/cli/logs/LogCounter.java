package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.miner.PatternLearner;
import dev.logcensus.internal.records.EventCounts;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.time.Timestamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Adds batches of log file events to summaries, and learns general templates from them on the way.
 * Not thread-safe.
 */
final class LogCounter {
  /** Beyond these, statements are counted without the time of their first event. */
  private static final int MOST_FIRSTS = 10_000;

  private static final int MOST_STREAMS = 10_000;

  private final Rules rules;
  private final TimeSlices slices;
  private final LongPredicate isWanted;
  private final @Nullable RecentEvents recent;
  private final PatternLearner learner = new PatternLearner();
  private final Map<Long, First> firsts = new LinkedHashMap<>();

  /** The events of a batch since the last change of slice, added up by kind. */
  private static final class Sums {
    final int[] events;
    final long[] bytes;
    final long[] traceBytes;
    final long[] firstMillis;
    final int[] kindsInOrder;
    int kinds;
    long from = Long.MAX_VALUE;
    long to = Long.MIN_VALUE;

    Sums(int size) {
      events = new int[size];
      bytes = new long[size];
      traceBytes = new long[size];
      firstMillis = new long[size];
      kindsInOrder = new int[size];
    }

    void add(int kind, long size, long millis) {
      if (events[kind]++ == 0) {
        kindsInOrder[kinds++] = kind;
        firstMillis[kind] = millis;
        bytes[kind] = 0;
        traceBytes[kind] = 0;
      }
      bytes[kind] += size;
      firstMillis[kind] = Math.min(firstMillis[kind], millis);
      from = millis < from ? millis : from;
      to = millis > to ? millis : to;
    }
  }

  /**
   * Counts the events whose times are wanted, and shows them to {@code recent} if that is given.
   */
  LogCounter(
      Rules rules, TimeSlices slices, LongPredicate isWanted, @Nullable RecentEvents recent) {
    this.rules = rules;
    this.slices = slices;
    this.isWanted = isWanted;
    this.recent = recent;
  }

  void add(FileProgress file, EventBatch batch) {
    addRestsOfEarlierEvents(file, batch);
    file.check.add(batch);
    findFirstTime(file, batch);
    completeCutMessage(batch);
    Statement[] counted = new Statement[batch.kinds.size()];
    Sums sums = new Sums(batch.kinds.size());
    boolean[] hasException = new boolean[batch.kinds.size()];
    for (int i = 0; i < hasException.length; i++) {
      hasException[i] = batch.kinds.get(i).statement().exception() != null;
    }
    long sliceStart = 0;
    long sliceEnd = 0;
    long millis = file.millis;
    long earliest = file.firstMillis;
    long latest = file.lastMillis;
    for (int i = 0; i < batch.size; i++) {
      millis = batch.times[i] == Timestamp.NONE ? millis : file.clock.millisOf(batch.times[i]);
      earliest = millis < earliest ? millis : earliest;
      latest = millis > latest ? millis : latest;
      if (!isWanted.test(millis)) {
        batch.kindIndexes[i] = -1;
        continue;
      }
      if (millis < sliceStart || millis >= sliceEnd) {
        flush(file, batch, sums, counted);
        sliceStart = slices.start(millis);
        sliceEnd = slices.end(millis);
      }
      sums.add(batch.kindIndexes[i], batch.bytes(i), millis);
      if (hasException[batch.kindIndexes[i]]) {
        sums.traceBytes[batch.kindIndexes[i]] += batch.traceBytes(i);
      }
      batch.times[i] = millis;
    }
    flush(file, batch, sums, counted);
    file.millis = millis;
    file.firstMillis = earliest;
    file.lastMillis = latest;
    file.events += batch.size;
    file.strayLines += batch.strayLines;
    if (file.lastKinds.size() > MOST_STREAMS) {
      file.lastKinds.clear();
    }
    batch.lastEvents.forEach(
        (stream, event) -> {
          int last = batch.kindIndexes[event];
          file.lastKinds.put(
              stream,
              last < 0
                  ? Optional.empty()
                  : Optional.of(EventKind.of(counted[last], batch.kinds.get(last).type())));
        });
    if (recent != null) {
      recent.add(batch, counted);
    }
  }

  /** Returns one snapshot for each slice of time. They share nothing with this counter. */
  List<Snapshot> snapshots() {
    return new SliceSnapshots(slices, rules, learner.learned(), firsts.values()).all();
  }

  private void addRestsOfEarlierEvents(FileProgress file, EventBatch batch) {
    file.leftOutBytes += batch.cutBytes;
    batch.leadingBytes.forEach(
        (stream, bytes) -> {
          if (!file.lastKinds.containsKey(stream) || batch.chunk.format().isNewestFirst()) {
            file.leftOutBytes += bytes;
          } else {
            requireNonNull(file.lastKinds.get(stream))
                .ifPresent(
                    last ->
                        slices
                            .at(file.millis)
                            .add(
                                file,
                                last.statement(),
                                last.type(),
                                0,
                                bytes,
                                file.millis,
                                file.millis));
          }
        });
  }

  /** Events before the first that has a time get that time. */
  private static void findFirstTime(FileProgress file, EventBatch batch) {
    for (int i = 0; i < batch.size && !file.isTimed; i++) {
      if (batch.times[i] != Timestamp.NONE) {
        file.millis = file.clock.millisOf(batch.times[i]);
        file.isTimed = true;
      }
    }
  }

  /** A last line that was cut belongs to the statement whose template it begins. */
  private void completeCutMessage(EventBatch batch) {
    if (!batch.endsInMessage) {
      return;
    }
    int last = batch.size - 1;
    EventKind cut = batch.kinds.get(batch.kindIndexes[last]);
    Statement part = cut.statement();
    List<Statement> known = new ArrayList<>();
    firsts.values().forEach(first -> known.add(first.statement()));
    for (int i = 0; i < last; i++) {
      known.add(batch.kinds.get(batch.kindIndexes[i]).statement());
    }
    if (!part.isMined() || known.stream().anyMatch(other -> other.id() == part.id())) {
      return;
    }
    for (Statement whole : known) {
      if (whole.level() == part.level()
          && whole.logger().equals(part.logger())
          && whole.template().startsWith(part.template())) {
        batch.kindIndexes[last] = batch.indexOf(EventKind.of(whole, cut.type()));
        return;
      }
    }
  }

  private void flush(FileProgress file, EventBatch batch, Sums sums, Statement[] counted) {
    if (sums.kinds == 0) {
      return;
    }
    EventCounts<FileProgress> counts = slices.at(sums.from);
    for (int i = 0; i < sums.kinds; i++) {
      int index = sums.kindsInOrder[i];
      EventKind kind = batch.kinds.get(index);
      int events = sums.events[index];
      sums.events[index] = 0;
      boolean isMasked = kind.statement().origin() == Statement.Origin.MASKED;
      Statement statement =
          isMasked ? learner.generalise(kind.statement(), events) : kind.statement();
      counted[index] = statement;
      counts.add(file, statement, kind.type(), events, sums.bytes[index], sums.from, sums.to);
      if (!kind.type().ignored()) {
        addDetails(counts.summary(), statement, kind, events);
        if (sums.traceBytes[index] > 0) {
          counts.summary().outputs().add(statement, Output.ofTraces(sums.traceBytes[index]));
        }
        noteFirst(statement, kind.type(), sums.firstMillis[index]);
      }
    }
    sums.kinds = 0;
    sums.from = Long.MAX_VALUE;
    sums.to = Long.MIN_VALUE;
  }

  private void addDetails(Summary summary, Statement statement, EventKind kind, int events) {
    summary.causes().add(statement, kind.cause(), events);
    if (kind.isTraceOmitted()) {
      summary.suppressions().add(statement, new Suppressed(0, events, 0));
    }
    if (kind.source() != null) {
      summary.sources().add(statement, kind.source(), events);
    }
    if (kind.variant() != null) {
      summary.variants().add(statement, learner.generalise(kind.variant(), events), events);
    }
  }

  private void noteFirst(Statement statement, LogType type, long millis) {
    First known = firsts.get(statement.id());
    if (known == null ? firsts.size() < MOST_FIRSTS : millis < known.millis()) {
      firsts.put(statement.id(), new First(statement, type.name(), millis, true));
    }
  }
}

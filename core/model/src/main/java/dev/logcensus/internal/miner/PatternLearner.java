package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Learns general templates from masked statements as they arrive, so that near-duplicates are
 * merged before they can fill a summary. It applies {@link Folding} to each {@link Emitter}'s new
 * statements in batches, and keeps the resulting patterns. Not thread-safe.
 */
public final class PatternLearner {
  private static final int MAX_PATTERNS = 256;

  /**
   * The fewest plain words that can make a variable. Smaller sets are folded when the summary is
   * read.
   */
  private static final int FIRST_BATCH = 24;

  private static final int LAST_BATCH = 512;

  /** After a full batch that yielded no pattern, this many new statements are skipped. */
  private static final int BACKOFF = 2048;

  /** With this many statements that nothing unites, an emitter is taken to log free text. */
  private static final int FREE_TEXT = 1000;

  /** The memory budget for the batches and for the ids of the statements that were seen. */
  private static final int MAX_BYTES = 2_000_000;

  private static final int BYTES_PER_ID = 60;

  private final Map<Emitter, PendingShapes> batches = new HashMap<>();

  /** For the id of each statement that was seen, whether it came again. */
  private final Map<Long, Boolean> seen = new HashMap<>();

  private long bytes;

  /** A pattern moves towards the front when it matches, and the last one is evicted. */
  private final List<LearnedPattern> patterns = new ArrayList<>();

  private static final class PendingShapes {
    List<Statement> shapes = new ArrayList<>(1);
    int due = FIRST_BATCH;
    int toSkip;

    /** How many of the emitter's statements no pattern has covered. */
    int uncovered;
  }

  /**
   * Returns the learned statement that a masked one belongs under, or else the masked one. Of an
   * emitter that logs free text, a single event with a new text gets the template {@code <*>}.
   *
   * @param events how many events have this masked statement
   */
  public Statement generalise(Statement masked, long events) {
    for (int i = 0; i < patterns.size(); i++) {
      LearnedPattern pattern = patterns.get(i);
      if (hasSameEmitter(pattern.statement, masked) && pattern.covers(masked)) {
        patterns.set(i, patterns.set(i / 2, pattern));
        return pattern.statement;
      }
    }
    return seen.replace(masked.id(), true) != null ? masked : observe(masked, events);
  }

  /** Returns the learned statements that {@link #generalise} now applies. */
  public List<Statement> learned() {
    return patterns.stream().map(pattern -> pattern.statement).toList();
  }

  private Statement observe(Statement masked, long events) {
    if (bytes > MAX_BYTES) {
      forgetStatements();
    }
    seen.put(masked.id(), events > 1);
    bytes += BYTES_PER_ID;
    Emitter emitter = Emitter.of(masked);
    PendingShapes batch = batches.computeIfAbsent(emitter, unused -> new PendingShapes());
    batch.uncovered = Math.min(batch.uncovered + 1, 2 * FREE_TEXT);
    Statement general = null;
    if (batch.toSkip > 0) {
      batch.toSkip--;
    } else {
      batch.shapes.add(masked);
      bytes += ShapeCache.footprint(masked);
      general = batch.shapes.size() < batch.due ? null : fold(batch, masked).get(masked.id());
    }
    if (general != null) {
      return general;
    }
    return batch.uncovered > FREE_TEXT && events == 1 ? emitter.flood(Statement.VARIABLE) : masked;
  }

  /** Returns what was folded, by id. */
  private Map<Long, Statement> fold(PendingShapes batch, Statement member) {
    List<Statement> rows = new ArrayList<>(batch.shapes);
    learned().stream().filter(known -> hasSameEmitter(known, member)).forEach(rows::add);
    Map<Long, Statement> folded = new HashMap<>(Folding.fold(rows, List.of()));
    // The bare variable is no pattern: it would swallow every later statement of the emitter.
    folded.values().removeIf(FloodFinder::isFreeText);
    adopt(folded);
    int before = batch.shapes.size();
    batch.shapes.removeIf(shape -> folded.containsKey(shape.id()));
    batch.uncovered = Math.max(0, batch.uncovered - (before - batch.shapes.size()));
    batch.due = Math.min(LAST_BATCH, Math.max(FIRST_BATCH, batch.shapes.size() * 3 / 2));
    if (batch.shapes.size() >= LAST_BATCH) {
      batch.shapes = new ArrayList<>();
      batch.toSkip = BACKOFF;
    }
    return folded;
  }

  private void adopt(Map<Long, Statement> folded) {
    patterns.removeIf(pattern -> folded.containsKey(pattern.statement.id()));
    for (Statement general : new LinkedHashSet<>(folded.values())) {
      patterns.removeIf(pattern -> pattern.statement.id() == general.id());
      patterns.add(0, new LearnedPattern(general));
    }
    patterns.subList(Math.min(MAX_PATTERNS, patterns.size()), patterns.size()).clear();
  }

  /** Keeps only which statements came again and which emitters log free text, if those are few. */
  private void forgetStatements() {
    seen.values().removeIf(repeated -> !repeated);
    if (seen.size() * BYTES_PER_ID > MAX_BYTES / 2) {
      seen.clear();
    }
    batches.values().removeIf(batch -> batch.uncovered <= FREE_TEXT);
    if (batches.size() > MAX_PATTERNS) {
      batches.clear();
    }
    batches.values().forEach(batch -> batch.shapes = new ArrayList<>());
    bytes = (long) seen.size() * BYTES_PER_ID;
  }

  private static boolean hasSameEmitter(Statement one, Statement other) {
    return one.level() == other.level()
        && one.logger().equals(other.logger())
        && Objects.equals(one.exception(), other.exception());
  }
}

package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds each family's new shapes in batches, and keeps the patterns that come of it. */
final class PatternLearner {
  private static final int MAX_PATTERNS = 256;

  /** The fewest plain words that make a variable. Smaller families are folded when read. */
  private static final int FIRST_BATCH = 24;

  private static final int LAST_BATCH = 256;

  /** After a full batch that taught nothing, this many shapes of the family are passed over. */
  private static final int REST = 768;

  private final Map<Long, Batch> batches = new HashMap<>();

  /** A pattern moves towards the front as it matches, and the last one makes room. */
  private final List<LearnedPattern> patterns = new ArrayList<>();

  private static final class Batch {
    List<Statement> shapes = new ArrayList<>(1);
    int due = FIRST_BATCH;
    int resting;
  }

  @Nullable Statement match(long family, char[] template, int length) {
    for (int i = 0; i < patterns.size(); i++) {
      LearnedPattern pattern = patterns.get(i);
      if (pattern.statement.family() == family && pattern.covers(template, length)) {
        patterns.set(i, patterns.set(i / 2, pattern));
        return pattern.statement;
      }
    }
    return null;
  }

  /** Takes a shape that no pattern matched, and returns what was folded because of it, by id. */
  Map<Long, Statement> observe(Statement shape) {
    Batch batch = batches.computeIfAbsent(shape.family(), unused -> new Batch());
    if (batch.resting > 0) {
      batch.resting--;
      return Map.of();
    }
    batch.shapes.add(shape);
    if (batch.shapes.size() < batch.due) {
      return Map.of();
    }
    List<Statement> rows = new ArrayList<>(batch.shapes);
    learned().stream().filter(known -> known.family() == shape.family()).forEach(rows::add);
    Map<Long, Statement> folded = Folding.fold(rows, List.of());
    adopt(folded);
    batch.shapes.removeIf(member -> folded.containsKey(member.id()));
    if (batch.shapes.size() >= LAST_BATCH) {
      batch.shapes = new ArrayList<>();
      batch.resting = REST;
    }
    batch.due = Math.min(LAST_BATCH, Math.max(FIRST_BATCH, batch.shapes.size() * 3 / 2));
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

  List<Statement> learned() {
    return patterns.stream().map(pattern -> pattern.statement).toList();
  }

  void forgetShapes() {
    batches.clear();
  }
}

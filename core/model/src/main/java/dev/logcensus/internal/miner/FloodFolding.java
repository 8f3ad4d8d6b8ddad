package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The second step of {@link Folding}: it merges the statements of one {@link Emitter} that differ
 * in a stretch of any length, using the patterns that {@link FloodFinder} finds.
 */
final class FloodFolding {
  private final Emitter emitter;
  private final List<Statement> members = new ArrayList<>();
  private final Map<String, LearnedPattern> floods = new TreeMap<>(Folding.LONGEST_FIRST);

  private FloodFolding(Emitter emitter) {
    this.emitter = emitter;
  }

  /** Updates {@code folded}, which has the outcome of the first step. */
  static void fold(
      Collection<Statement> statements, Collection<Statement> known, Map<Long, Statement> folded) {
    Map<Emitter, FloodFolding> byEmitter = new HashMap<>();
    for (Statement statement : statements) {
      if (Folding.isFoldable(statement)) {
        FloodFolding group = byEmitter.computeIfAbsent(Emitter.of(statement), FloodFolding::new);
        group.members.add(statement);
        group.addIfFlood(statement);
      }
    }
    for (Statement statement : known) {
      FloodFolding group = byEmitter.get(Emitter.of(statement));
      if (group != null && Folding.isFoldable(statement)) {
        group.addIfFlood(statement);
      }
    }
    byEmitter.values().forEach(group -> group.fold(folded));
  }

  private void addIfFlood(Statement statement) {
    if (Folding.isFlood(statement) && !FloodFinder.isFreeText(statement)) {
      floods.put(statement.template(), new LearnedPattern(statement));
    }
  }

  private void fold(Map<Long, Statement> folded) {
    Statement[] current =
        members.stream().map(it -> folded.getOrDefault(it.id(), it)).toArray(Statement[]::new);
    Set<String> freeText = Set.of();
    boolean learnedMore = true;
    while (learnedMore) {
      List<LearnedPattern> general = Folding.mostGeneral(floods.values());
      Set<String> learned = new HashSet<>();
      Set<String> templates = new HashSet<>();
      for (int i = 0; i < current.length; i++) {
        current[i] = Folding.under(general, current[i]);
        templates.add(current[i].template());
        if (current[i].origin() == Origin.LEARNED) {
          learned.add(current[i].template());
        }
      }
      freeText = FloodEvidence.freeText(templates);
      templates.removeAll(freeText);
      learnedMore = false;
      for (String template : FloodFinder.mine(templates, learned)) {
        learnedMore |=
            floods.putIfAbsent(template, new LearnedPattern(emitter.flood(template))) == null;
      }
    }
    for (int i = 0; i < current.length; i++) {
      boolean isFree = freeText.contains(current[i].template());
      Statement result = isFree ? emitter.flood(Statement.VARIABLE) : current[i];
      if (!Folding.isSame(result, members.get(i))) {
        folded.put(members.get(i).id(), result);
      }
    }
  }
}

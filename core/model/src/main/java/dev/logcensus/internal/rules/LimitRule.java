package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One remedy, and the statements that it is for. Each of them is limited separately. An entry of
 * {@code limits} in the rules file gives one of these for each of its remedies.
 *
 * @param id the first digits of a statement's id, or empty for any statement
 */
public record LimitRule(String id, List<LoggerPattern> loggers, Set<Level> levels, Remedy remedy) {
  /**
   * Returns the levels that a remedy applies to from {@code lowest} on. A sample that begins below
   * WARN ends below it, so that only naming a severe level can drop one.
   */
  public static Set<Level> levelsFrom(Level lowest, Remedy remedy) {
    boolean spares = remedy instanceof Sample && !lowest.isSevere();
    return EnumSet.range(lowest, spares ? Level.INFO : Level.ERROR);
  }

  /** Whether a statement of this logger and level could match. */
  public boolean covers(String logger, Level level) {
    return levels.contains(level) && loggers.stream().anyMatch(pattern -> pattern.matches(logger));
  }

  /** {@code logger} is the name as the framework has it, with its generated parts. */
  public boolean matches(String logger, Statement statement) {
    return covers(logger, statement.level()) && (id.isEmpty() || statement.hexId().startsWith(id));
  }

  /** Whether this has the other's kind of remedy for all its statements, as far as rules tell. */
  public boolean includes(LimitRule other) {
    return remedy.getClass().equals(other.remedy.getClass())
        && other.id.startsWith(id)
        && levels.containsAll(other.levels)
        && other.loggers.stream()
            .allMatch(its -> loggers.stream().anyMatch(own -> own.includes(its)));
  }

  /** Says why this does not apply, given a rule that stands before it. */
  public String hiddenBy(LimitRule earlier) {
    return "The limit for %s does not apply, since the one for %s comes first. Move it above that."
        .formatted(scope(), earlier.scope());
  }

  /** Describes for people which statements this applies to. */
  public String scope() {
    List<String> parts = new ArrayList<>();
    parts.add(id.isEmpty() ? "each statement" : id);
    if (!loggers.equals(List.of(LoggerPattern.ALL))) {
      parts.add("of " + loggers.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
    if (levels.size() < Level.ALL.size()) {
      parts.add("at " + levels.stream().map(Level::name).collect(Collectors.joining(", ")));
    }
    return String.join(" ", parts);
  }
}

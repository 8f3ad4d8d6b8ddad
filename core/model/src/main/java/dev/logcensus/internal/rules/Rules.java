package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parsed content of one version of a rules file. Immutable, so any thread may use it. Instances
 * come from {@link RulesParser} and are told apart by identity.
 *
 * @param epsilon the error of a ranking, as a share of its total
 * @param masks the user's own expressions for the variables in message text
 * @param distinct name to MDC key, in file order
 * @param breakdown the MDC keys by whose values a statement is broken down
 * @param together the MDC key that ties the events of one request together
 * @param bytesFrom the name of the one appender whose bytes count, if not the largest of all
 * @param metricStatements the most statements that have metric series of their own
 * @param baseline a known-statements file, a snapshot file or a folder of snapshots
 */
public record Rules(
    double epsilon,
    TypeTable typeTable,
    List<LimitRule> limits,
    List<Pattern> masks,
    BuiltTextPolicy builtText,
    Map<String, String> distinct,
    List<String> breakdown,
    @Nullable String together,
    @Nullable String bytesFrom,
    @Nullable Path baseline,
    @Nullable SnapshotSettings snapshots,
    @Nullable String service,
    @Nullable String instance,
    int metricStatements) {

  /** The rules when there is no file. */
  public static final Rules DEFAULT =
      new Rules(
          0.001,
          TypeTable.DEFAULT,
          List.of(),
          List.of(),
          BuiltTextPolicy.LIVE,
          Map.of(),
          List.of(),
          null,
          null,
          null,
          null,
          null,
          null,
          20);

  public Rules {
    limits = List.copyOf(limits);
    masks = List.copyOf(masks);
    distinct = Collections.unmodifiableMap(new LinkedHashMap<>(distinct));
    breakdown = List.copyOf(breakdown);
  }

  /**
   * Returns the type of the first rule that matches, or else the level's default: one of the
   * instances in {@link #types}. Allocates nothing and takes no lock, so logging threads may call
   * it.
   */
  public LogType classify(String logger, Level level) {
    return typeTable.classify(logger, level);
  }

  /** Tells a person what {@link #classify} returns and why. */
  public String explain(String logger, Level level) {
    return typeTable.explain(logger, level);
  }

  /** Returns an earlier one of the {@link #limits} that takes all of this one's statements. */
  public Optional<LimitRule> limitHiding(LimitRule limit) {
    return limits.subList(0, limits.indexOf(limit)).stream()
        .filter(earlier -> earlier.includes(limit))
        .findFirst();
  }

  /** Returns each MDC key that is asked about, once. */
  public List<String> contextKeys() {
    return Stream.of(distinct.values().stream(), breakdown.stream(), Stream.ofNullable(together))
        .flatMap(keys -> keys)
        .distinct()
        .toList();
  }

  /**
   * Returns one type for each name: those of the file in its order, then the remaining defaults.
   */
  public List<LogType> types() {
    return typeTable.types();
  }

  public @Nullable LogType type(String name) {
    return typeTable.type(name);
  }

  /**
   * Returns a copy with these weights, by type name. A new name adds a type that no rule leads to.
   *
   * @throws IllegalArgumentException for a name, weight or number of types that a file may not have
   */
  public Rules withWeights(Map<String, Long> weights) {
    return new Rules(
        epsilon,
        typeTable.withWeights(weights),
        limits,
        masks,
        builtText,
        distinct,
        breakdown,
        together,
        bytesFrom,
        baseline,
        snapshots,
        service,
        instance,
        metricStatements);
  }
}

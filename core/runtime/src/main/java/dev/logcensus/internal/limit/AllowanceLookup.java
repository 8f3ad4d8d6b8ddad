package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.LimitLines;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Allowance} for a log call's statement under one set of limits. Any thread may
 * ask, and none waits. The tables are caches of immutable entries, so a race only repeats some
 * work.
 */
@SuppressWarnings("ReferenceEquality") // a constant is known by its identity, in one compare
final class AllowanceLookup {
  private static final int SLOTS = 4096;

  private record CachedCoverage(String logger, Level level, boolean isCovered) {}

  /**
   * A statement as its log calls show it.
   *
   * @param words the very instance of a literal's format string, or of a recovered template
   * @param allowance null if the statement is not limited
   */
  private record CachedStatement(
      String logger,
      Level level,
      String words,
      @Nullable String exception,
      @Nullable Allowance allowance) {}

  private final LimitSet limits;
  private final Allowances allowances;
  private final Wordings wordings;
  private final @Nullable CachedCoverage[] scopes = new CachedCoverage[SLOTS];
  private final @Nullable CachedStatement[] routes = new CachedStatement[SLOTS];

  AllowanceLookup(LimitSet limits, Allowances allowances, Wordings wordings) {
    this.limits = limits;
    this.allowances = allowances;
    this.wordings = wordings;
  }

  <E> @Nullable Allowance find(
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      E event,
      EventDetails<E> details) {
    CachedStatement literal = cached(logger, level, format, exception);
    return literal != null
        ? literal.allowance
        : covers(logger, level) ? resolve(logger, level, format, exception, event, details) : null;
  }

  /** It is called about once a second. */
  void tick() {
    wordings.tick();
  }

  /** Returns the statements that flood, the worst first. */
  FloodingStatement[] floods() {
    return Arrays.stream(routes)
        .filter(Objects::nonNull)
        .distinct()
        .flatMap(this::asFlood)
        .sorted(Comparator.comparingLong(flood -> -flood.allowance().lastTickEvents()))
        .limit(FloodingStatement.MOST)
        .toArray(FloodingStatement[]::new);
  }

  private Stream<FloodingStatement> asFlood(CachedStatement route) {
    Allowance allowance = route.allowance;
    if (allowance == null || !allowance.isFlooding() || allowance.isClosed()) {
      return Stream.empty();
    }
    BuiltMessages built =
        allowance.statement.origin() == Statement.Origin.LITERAL
            ? null
            : wordings.messagesOf(route.logger, route.level, route.words);
    return Stream.of(
        new FloodingStatement(
            route.logger,
            route.level,
            route.words,
            built,
            allowance,
            route.exception == null ? allowance.counterWithoutException() : null));
  }

  boolean covers(String logger, Level level) {
    int at = slotOf(logger.hashCode() + level.ordinal());
    for (int way = 0; way < 2; way++) {
      CachedCoverage scope = scopes[at ^ way];
      if (scope != null && scope.level == level && scope.logger.equals(logger)) {
        return scope.isCovered;
      }
    }
    boolean isCovered = limits.covers(logger, level);
    store(scopes, at, new CachedCoverage(logger, level, isCovered));
    return isCovered;
  }

  private <E> @Nullable Allowance resolve(
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      E event,
      EventDetails<E> details) {
    if (LimitLines.isOne(format)) {
      return null;
    }
    Object wording = wordings.of(logger, level, format, event, details);
    if (wording == null) {
      return null;
    }
    String words = wording instanceof Finding finding ? finding.template() : format;
    CachedStatement known = cached(logger, level, words, exception);
    if (known != null) {
      return known.allowance;
    }
    Statement statement = Wordings.statement(wording, logger, level, exception);
    Limit limit = limits.limitOf(logger, statement);
    Allowance allowance = limit == null ? null : allowances.of(logger, statement, limit);
    if (limit == null || allowance != null) {
      int at = slotOf(logger, level, words, exception);
      store(routes, at, new CachedStatement(logger, level, words, exception, allowance));
    }
    return allowance;
  }

  private @Nullable CachedStatement cached(
      String logger, Level level, String words, @Nullable String exception) {
    int at = slotOf(logger, level, words, exception);
    for (int way = 0; way < 2; way++) {
      CachedStatement route = routes[at ^ way];
      if (route != null
          && route.words == words
          && route.level == level
          && route.logger.equals(logger)
          && Objects.equals(route.exception, exception)
          && (route.allowance == null || !route.allowance.isClosed())) {
        return route;
      }
    }
    return null;
  }

  /**
   * Each entry has two places, so that two busy ones with one hash do not keep evicting each other.
   */
  private static void store(@Nullable Object[] table, int at, Object entry) {
    boolean takesFirst =
        table[at] == null || (table[at ^ 1] != null && ThreadLocalRandom.current().nextBoolean());
    table[takesFirst ? at : at ^ 1] = entry;
  }

  /** Reads two characters only, since most texts that come here were built and are long. */
  private static int slotOf(String logger, Level level, String words, @Nullable String exception) {
    int length = words.length();
    int sample = length == 0 ? 0 : words.charAt(length / 2) << 10 ^ words.charAt(length - 1) << 18;
    return slotOf(
        logger.hashCode() + level.ordinal() + 8 * length + sample + Objects.hashCode(exception));
  }

  private static int slotOf(int hash) {
    return (hash * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
  }
}

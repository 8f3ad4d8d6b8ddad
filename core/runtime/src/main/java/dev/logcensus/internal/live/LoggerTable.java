package dev.logcensus.internal.live;

import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link LiveLogger} of a name and level, and makes it the first time. Any thread may ask
 * and none waits; only the summarizer evicts.
 */
final class LoggerTable {
  private static final int RECENT = 1 << 14;
  private static final int PROBES = 4;

  /** A longer name is looked up in full each time, so that it is not kept. */
  private static final int LONGEST_RECENT_NAME = 300;

  private record Entry(String rawName, Level level, LiveLogger logger) {}

  /** A skip list, since unlike a hash map it takes no lock to insert. */
  private final Map<String, LiveLogger> all = new ConcurrentSkipListMap<>();

  /** A cache of immutable entries in front of that, so a race only repeats some work. */
  private final @Nullable Entry[] recent = new Entry[RECENT];

  private final Room room;
  private volatile Rules rules = Rules.DEFAULT;

  LoggerTable(Room room) {
    this.room = room;
  }

  LiveLogger of(String rawName, Level level) {
    int first = ((rawName.hashCode() * 8 + level.ordinal()) * 0x9e3779b9) >>> 16;
    for (int probe = 0; probe < PROBES; probe++) {
      Entry entry = recent[(first + probe) & (RECENT - 1)];
      if (entry == null || entry.logger.isEvicted) {
        return remember(rawName, level, first + probe);
      }
      if (entry.level == level && entry.rawName.equals(rawName)) {
        return entry.logger;
      }
    }
    return remember(rawName, level, first + ThreadLocalRandom.current().nextInt(PROBES));
  }

  /** Returns the logger that stands for all of one type and level. There is always room for it. */
  LiveLogger overflowOf(String rawName, Level level) {
    String key = keyOf(rawName, LiveLogger.OVERFLOW, level);
    return all.computeIfAbsent(
        key, absent -> new LiveLogger(rawName, LiveLogger.OVERFLOW, level, room));
  }

  Collection<LiveLogger> all() {
    return all.values();
  }

  /**
   * The new rules may tell apart generated names that shared a logger, so those are sorted anew.
   */
  void use(Rules next) {
    rules = next;
    all.forEach(
        (key, logger) -> {
          logger.isIgnored = next.classify(logger.rawName, logger.level).ignored();
          if (!key.equals(keyOf(logger.rawName, logger.name, logger.level))) {
            logger.isEvicted = true;
          }
        });
    Arrays.fill(recent, null);
  }

  /** Removes the evicted loggers, each after {@code closing} has returned for it. */
  void removeEvicted(Consumer<LiveLogger> closing) {
    boolean hasRemoved = false;
    for (Iterator<LiveLogger> each = all.values().iterator(); each.hasNext(); ) {
      LiveLogger logger = each.next();
      if (logger.isEvicted) {
        closing.accept(logger);
        each.remove();
        hasRemoved = true;
      }
    }
    if (hasRemoved) {
      Arrays.fill(recent, null);
    }
  }

  private LiveLogger remember(String rawName, Level level, int place) {
    String name = GeneratedNames.logger(rawName);
    String key = keyOf(rawName, name, level);
    LiveLogger logger = all.get(key);
    if (logger == null) {
      LiveLogger made = new LiveLogger(rawName, name, level, room);
      made.isIgnored = rules.classify(rawName, level).ignored();
      if (!made.take(made.footprint())) {
        made.isEvicted = true;
        made.unknown.neverHarvested();
        return made;
      }
      logger = Objects.requireNonNullElse(all.putIfAbsent(key, made), made);
    }
    if (rawName.length() <= LONGEST_RECENT_NAME) {
      recent[place & (RECENT - 1)] = new Entry(rawName, level, logger);
    }
    return logger;
  }

  /** Generated names share a logger only as far as the rules treat them alike. */
  private String keyOf(String rawName, String name, Level level) {
    StringBuilder key = new StringBuilder(name).append('\n').append(level.ordinal());
    if (name.contains(Statement.VARIABLE)) {
      Rules current = rules;
      key.append(current.classify(rawName, level).name());
      for (LimitRule limit : current.limits()) {
        key.append(limit.covers(rawName, level) ? "" : "\n".concat(limit.scope()));
      }
    }
    return key.toString();
  }
}

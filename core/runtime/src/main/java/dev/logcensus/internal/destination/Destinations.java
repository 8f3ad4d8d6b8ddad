package dev.logcensus.internal.destination;

import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.text.Printable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds the destinations by name, and knows which of them the rules' {@code bytesFrom} names. No
 * method that a log call uses waits.
 */
public final class Destinations {
  private static final int LONGEST_NAME = 100;
  private static final int MOST_ALIASES = 4096;

  /** Stands in while there is no appender at all, so that events still have a size. */
  public final Destination nowhere = new Destination("", 0);

  private final AtomicReference<Destination[]> all =
      new AtomicReference<>(new Destination[] {nowhere});

  /** The names of appenders that count under another name. */
  private final Map<String, Destination> aliases = new ConcurrentHashMap<>();

  private final Map<Object, Set<Destination>> configurations = new WeakHashMap<>();

  /** Those that a configuration has listed, and none lists any more. */
  private volatile Set<Destination> gone = Set.of();

  private final Set<Destination> everListed = new HashSet<>();
  private volatile @Nullable String bytesFrom;
  private volatile @Nullable Destination unstoppable;

  /** Returns the destination that an appender of this name writes to, if that is known. */
  public @Nullable Destination find(String name) {
    Destination[] known = known();
    for (int i = 1; i < known.length; i++) {
      if (known[i].name.equals(name)) {
        return known[i];
      }
    }
    return aliases.get(name);
  }

  /** Returns the destination of this name, and adds it if it is new. */
  public Destination named(String name) {
    while (true) {
      Destination[] known = known();
      String kept =
          known.length >= Output.MOST_DESTINATIONS
              ? Output.OTHER_DESTINATIONS
              : name.substring(0, Math.min(name.length(), LONGEST_NAME));
      Destination found = find(name);
      found = found == null ? find(kept) : found;
      if (found != null) {
        return found;
      }
      Destination[] longer = Arrays.copyOf(known, known.length + 1);
      longer[known.length] = new Destination(kept, known.length);
      all.compareAndSet(known, longer);
    }
  }

  /** Has {@link #find} give the destination for a name that is not its own. */
  public void alias(String name, Destination destination) {
    if (aliases.size() >= MOST_ALIASES) {
      aliases.clear();
    }
    aliases.put(name, destination);
  }

  /** Returns the destination of one of the {@link Writes}. */
  public Destination of(long[] writes, int write) {
    return known()[Writes.destinationIndex(writes, write)];
  }

  /** Lists the destinations of a configuration, or none if it is no longer counted. */
  public synchronized void list(Object configuration, @Nullable Set<Destination> destinations) {
    if (destinations == null) {
      configurations.remove(configuration);
    } else {
      configurations.put(configuration, destinations);
    }
    configurations.values().forEach(everListed::addAll);
    Set<Destination> unlisted = new HashSet<>(everListed);
    configurations.values().forEach(unlisted::removeAll);
    gone = configurations.isEmpty() ? Set.of() : unlisted;
  }

  /** Returns the destination that gets each event before any limit is asked, if there is one. */
  public @Nullable Destination unstoppable() {
    return unstoppable;
  }

  public void setUnstoppable(@Nullable Destination destination) {
    unstoppable = destination;
  }

  public void setBytesFrom(@Nullable String name) {
    bytesFrom = name;
  }

  /** Returns the one destination whose bytes the rows get. Null if the largest is to count. */
  public @Nullable Destination chosen() {
    String name = bytesFrom;
    Destination found = name == null ? null : find(name);
    return found != null && isConfigured(found) ? found : null;
  }

  /** Whether a tail may show this destination's text. It shows the chosen one's, if it can. */
  public boolean isShown(Destination destination) {
    Destination chosen = chosen();
    return chosen == null || chosen.equals(destination) || !chosen.isMeasured();
  }

  /** Returns what is wrong with the name in the rules, or "" if nothing is known to be. */
  public String problem() {
    String name = bytesFrom;
    List<String> names =
        Arrays.stream(known()).skip(1).filter(this::isConfigured).map(it -> it.name).toList();
    return name == null || names.isEmpty() || chosen() != null
        ? ""
        : Printable.of(
            "bytesFrom: no destination is named '%s', so the largest counts. Name one of: %s."
                .formatted(name, String.join(", ", names)));
  }

  private Destination[] known() {
    return Objects.requireNonNull(all.get());
  }

  private boolean isConfigured(Destination destination) {
    return !gone.contains(destination);
  }
}

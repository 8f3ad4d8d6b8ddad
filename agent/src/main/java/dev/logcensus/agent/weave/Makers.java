package dev.logcensus.agent.weave;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * Remembers the appenders that make others as events come, one for each tenant say. What they have
 * made counts under their own name. They are held weakly.
 */
public final class Makers {
  private static final List<WeakReference<Object>> ALL = new CopyOnWriteArrayList<>();

  private Makers() {}

  public static void add(Object maker) {
    ALL.removeIf(known -> known.get() == null);
    if (ALL.stream().noneMatch(known -> known.get() == maker)) {
      ALL.add(new WeakReference<>(maker));
    }
  }

  /** Returns those of one framework, by their class. */
  public static <T> Stream<T> of(Class<T> type) {
    return ALL.stream().map(WeakReference::get).filter(type::isInstance).map(type::cast);
  }
}

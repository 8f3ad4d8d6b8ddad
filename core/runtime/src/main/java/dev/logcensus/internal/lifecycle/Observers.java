package dev.logcensus.internal.lifecycle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** Notifies registered callbacks when a census starts or stops. Thread-safe. */
public final class Observers {
  private final Set<Runnable> observers = Collections.newSetFromMap(new WeakHashMap<>());

  /** The observer is held weakly, and must not throw. */
  public synchronized void add(Runnable observer) {
    observers.add(observer);
  }

  public void notifyOfChange() {
    List<Runnable> current;
    synchronized (this) {
      current = new ArrayList<>(observers);
    }
    current.forEach(Runnable::run);
  }
}

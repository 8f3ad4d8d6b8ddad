package dev.logcensus.agent;

import dev.logcensus.agent.launch.Agent;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;

/**
 * Tracks the appenders that stand by while the agent counts, and tells them to take over when it is
 * detached. They are held weakly, since their application may be undeployed.
 */
final class StandbyAppenders implements Predicate<Runnable> {
  private final Set<Runnable> waiting = Collections.newSetFromMap(new WeakHashMap<>());
  private boolean released;

  /** Returns false if it is too late to wait. */
  @Override
  public synchronized boolean test(Runnable takeOver) {
    if (!released) {
      waiting.add(takeOver);
    }
    return !released;
  }

  void release() {
    List<Runnable> takeOvers;
    synchronized (this) {
      released = true;
      takeOvers = List.copyOf(waiting);
    }
    for (Runnable takeOver : takeOvers) {
      try {
        takeOver.run();
      } catch (RuntimeException | LinkageError failure) {
        Agent.warn("was detached, but an appender could not take over: " + failure);
      }
    }
  }
}

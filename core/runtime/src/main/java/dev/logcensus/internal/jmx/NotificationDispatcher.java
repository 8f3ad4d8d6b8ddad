package dev.logcensus.internal.jmx;

import dev.logcensus.internal.base.Faults;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import org.jspecify.annotations.Nullable;

/**
 * Carries notifications to their listeners, in order, on a thread that lives only while some wait.
 * A sender never runs a listener or a filter, and never waits for one. Thread-safe.
 */
final class NotificationDispatcher {
  record Subscription(
      NotificationListener listener,
      @Nullable NotificationFilter filter,
      @Nullable Object handback) {}

  private static final int BACKLOG = 64;
  private static final long JOIN_MILLIS = 200;

  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
  private final Queue<Notification> waiting = new ArrayDeque<>();
  private final ThreadFactory threads;
  private final Faults faults;
  private @Nullable Thread courier;

  NotificationDispatcher(ThreadFactory threads, Faults faults) {
    this.threads = threads;
    this.faults = faults;
  }

  void add(Subscription subscription) {
    subscriptions.add(subscription);
  }

  /** Removes at most {@code limit} matching subscriptions. */
  void remove(Predicate<Subscription> matches, int limit) throws ListenerNotFoundException {
    List<Subscription> found = subscriptions.stream().filter(matches).limit(limit).toList();
    if (found.isEmpty()) {
      throw new ListenerNotFoundException("no such listener is registered");
    }
    found.forEach(subscriptions::remove);
  }

  boolean isEmpty() {
    return subscriptions.isEmpty();
  }

  /** Returns false if the listeners are too far behind to be given another. */
  synchronized boolean offer(Notification notification) {
    if (waiting.size() == BACKLOG) {
      return false;
    }
    if (courier == null) {
      try {
        Thread thread = threads.newThread(this::deliverAll);
        thread.start();
        courier = thread;
      } catch (RuntimeException | OutOfMemoryError noThread) {
        faults.add(noThread);
        return false;
      }
    }
    return waiting.add(notification);
  }

  /** Forgets all listeners, and interrupts one that is still busy. */
  void clear() {
    subscriptions.clear();
    Thread busy;
    synchronized (this) {
      waiting.clear();
      busy = courier;
    }
    if (busy != null && !busy.equals(Thread.currentThread())) {
      busy.interrupt();
      try {
        busy.join(JOIN_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void deliverAll() {
    for (Notification next = take(); next != null; next = take()) {
      for (Subscription to : subscriptions) {
        try {
          if (subscriptions.contains(to)
              && (to.filter == null || to.filter.isNotificationEnabled(next))) {
            to.listener.handleNotification(next, to.handback);
          }
        } catch (Throwable listenersFault) {
          // Not ours to report, and no reason to keep the news from the other listeners.
        }
      }
    }
  }

  private synchronized @Nullable Notification take() {
    if (waiting.isEmpty()) {
      courier = null;
    }
    return waiting.poll();
  }
}

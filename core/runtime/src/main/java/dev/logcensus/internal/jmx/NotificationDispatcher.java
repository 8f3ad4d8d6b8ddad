package dev.logcensus.internal.jmx;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.threads.SerialExecutor;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JMX listeners, and runs them and their filters on an executor. Thread-safe.
 *
 * <p>The JDK's NotificationBroadcasterSupport does not suit: it runs filters on the sender's
 * thread, which holds the summarizer's lock, and it reports a listener's exception through
 * java.util.logging, that is, in the application's log.
 */
final class NotificationDispatcher {
  record JmxListener(
      NotificationListener listener,
      @Nullable NotificationFilter filter,
      @Nullable Object handback) {}

  private static final int BACKLOG = 64;
  private static final long JOIN_MILLIS = 200;

  private final List<JmxListener> subscriptions = new CopyOnWriteArrayList<>();
  private final SerialExecutor executor;
  private final Faults faults;

  NotificationDispatcher(ThreadFactory threads, Faults faults) {
    this.executor = new SerialExecutor(threads, faults);
    this.faults = faults;
  }

  void add(JmxListener subscription) {
    subscriptions.add(subscription);
  }

  /** Removes at most {@code limit} matching subscriptions. */
  void remove(Predicate<JmxListener> matches, int limit) throws ListenerNotFoundException {
    List<JmxListener> found = subscriptions.stream().filter(matches).limit(limit).toList();
    if (found.isEmpty()) {
      throw new ListenerNotFoundException("no such listener is registered");
    }
    found.forEach(subscriptions::remove);
  }

  boolean isEmpty() {
    return subscriptions.isEmpty();
  }

  /** Returns false if the listeners are too far behind to be given another. */
  boolean offer(Notification notification) {
    if (executor.backlog() >= BACKLOG) {
      return false;
    }
    try {
      executor.execute(() -> deliver(notification));
      return true;
    } catch (RuntimeException | OutOfMemoryError noThread) {
      faults.add(noThread);
      return false;
    }
  }

  /** Forgets all listeners, and interrupts one that is still busy. */
  void clear() {
    subscriptions.clear();
    executor.cancelAll();
    executor.await(JOIN_MILLIS);
  }

  private void deliver(Notification notification) {
    for (JmxListener to : subscriptions) {
      try {
        if (subscriptions.contains(to)
            && (to.filter == null || to.filter.isNotificationEnabled(notification))) {
          to.listener.handleNotification(notification, to.handback);
        }
      } catch (Throwable listenerFailure) {
        // This is not a fault of logcensus, and the other listeners must still be called.
      }
    }
  }
}

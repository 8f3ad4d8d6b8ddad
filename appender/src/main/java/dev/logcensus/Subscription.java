package dev.logcensus;

import com.google.gson.JsonObject;
import dev.logcensus.internal.appender.RunningAgent;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.queries.CensusQueries;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** A listener's registration, which lasts until it is closed. */
public final class Subscription implements AutoCloseable {
  /** The census holds listeners and observers weakly, so this keeps the open ones alive. */
  private static final Set<Subscription> OPEN = ConcurrentHashMap.newKeySet();

  private final StatementListener listener;
  private final BiConsumer<String, String> receiver = this::receive;
  private final Runnable connector = this::connect;
  private volatile boolean closed;

  private Subscription(StatementListener listener) {
    this.listener = listener;
  }

  static Subscription open(StatementListener listener) {
    Subscription subscription = new Subscription(listener);
    Census census = Census.get();
    census.observers().add(subscription.connector);
    // Only one of the two counts at a time. If there is no agent, they are the same.
    census.queries().addListener(subscription.receiver);
    RunningAgent.activeCensus().addListener(subscription.receiver);
    OPEN.add(subscription);
    return subscription;
  }

  /** Ends the calls, apart from one that has begun. Closing again does nothing. */
  @Override
  public void close() {
    closed = true;
    OPEN.remove(this);
    Census.get().queries().removeListener(receiver);
    RunningAgent.activeCensus().removeListener(receiver);
  }

  /** Runs whenever a census starts or stops, which may be that of a newly attached agent. */
  private void connect() {
    try {
      if (!closed) {
        RunningAgent.activeCensus().addListener(receiver);
      }
    } catch (RuntimeException fault) {
      Census.get().capture().failed(fault);
    }
  }

  private void receive(String kind, String json) {
    if (closed) {
      return;
    }
    switch (kind) {
      case CensusQueries.NEW_STATEMENT ->
          listener.onNewStatement(new LogStatement(JsonFields.parse(json)));
      case CensusQueries.SURGE -> {
        JsonObject fields = JsonFields.parse(json);
        listener.onSurge(
            new LogStatement(fields), new StatementRate(fields.getAsJsonObject("surge")));
      }
      case CensusQueries.MISSED -> listener.onMissed(Long.parseLong(json));
      default -> {
        // A newer agent may send kinds that this version does not know.
      }
    }
  }
}

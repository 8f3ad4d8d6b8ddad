package dev.logcensus.internal.capture;

import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.statement.Level;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The requests of the logging threads to the thread that reads class files, in bounded memory. Any
 * thread may send and none waits.
 */
public final class CodeRequests {
  /** Some 1,200 stacks. They pile up only while a large server starts. */
  private static final int ROOM_FOR_STACKS = 6_000_000;

  /** For WARN and ERROR, and as much again for the small requests that have no stack. */
  private static final int RESERVE = 500_000;

  private final BoundedQueue<CodeRequest> open = new BoundedQueue<>();
  private final Runnable wake;

  CodeRequests(Runnable wake) {
    this.wake = wake;
  }

  boolean hasRoomForStack(Level level) {
    return open.bytes() < ROOM_FOR_STACKS + (level.isSevere() ? RESERVE : 0);
  }

  /** Whether the rest of the room is for statements that have had no stack yet. */
  public boolean isBehind() {
    return open.bytes() > ROOM_FOR_STACKS / 4;
  }

  /**
   * Queues the request, or else marks it done.
   *
   * @param isDoubt whether events wait for the answer
   */
  void send(CodeRequest request, CallStack stack, boolean isDoubt) {
    if (open.bytes() >= ROOM_FOR_STACKS + 2 * RESERVE) {
      request.isDone = true;
      return;
    }
    request.stack = stack;
    request.isDoubt = isDoubt;
    open.add(request);
    if (isDoubt) {
      request.logger.awaitCode(request);
      // The code must be read while its application runs, and a flood is cheaper once it is.
      wake.run();
    }
  }

  public boolean isEmpty() {
    return open.last() == null;
  }

  /** Shows the reader each request so far, oldest first, and drops those that are then done. */
  public void forEach(Consumer<CodeRequest> reader) {
    open.visit(open.last(), reader);
  }

  /** Stops waiting for answers, as the census ends. */
  public void abandon() {
    open.waiting()
        .forEach(
            request -> {
              request.isDone = true;
              request.stack = null;
            });
  }

  /** Returns the loggers that have events that wait for an answer. */
  public Set<LiveLogger> loggersInDoubt() {
    return open.waiting()
        .filter(request -> request.isDoubt)
        .map(request -> request.logger)
        .collect(Collectors.toSet());
  }
}

package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The queue from the logging threads to the thread that reads class files. Any thread may send and
 * none waits. It is bounded in bytes. A request stays in it until it is done, so that the
 * summarizer can see which loggers' events must wait.
 */
public final class CodeRequests {
  /** Some 1,200 stacks. They pile up only while a large server starts. */
  private static final int ROOM_FOR_STACKS = 6_000_000;

  /** For WARN and ERROR, and as much again for the small requests that have no stack. */
  private static final int RESERVE = 500_000;

  private static final int ROOM = ROOM_FOR_STACKS + 2 * RESERVE;

  private final Queue<CodeRequest> open = new ConcurrentLinkedQueue<>();
  private final AtomicInteger bytes = new AtomicInteger();
  private final Runnable wake;

  CodeRequests(Runnable wake) {
    this.wake = wake;
  }

  boolean hasRoomForStack(Level level) {
    return bytes.get() < ROOM_FOR_STACKS + (level.isSevere() ? RESERVE : 0);
  }

  /** Whether the rest of the room is for statements that have had no stack yet. */
  boolean isBehind() {
    return bytes.get() > ROOM_FOR_STACKS / 4;
  }

  /** Queues the request, or else marks it done. */
  void send(CodeRequest request, CallStack stack, boolean isDoubt) {
    if (bytes.get() >= ROOM) {
      request.isDone = true;
      return;
    }
    request.stack = stack;
    request.isDoubt = isDoubt;
    request.footprint = 128 + 2 * request.text.length() + stack.footprint();
    open.add(request);
    bytes.addAndGet(request.footprint);
    if (isDoubt) {
      request.logger.lastDoubt = request;
      // The code must be read while its application runs, and a flood is cheaper once it is.
      wake.run();
    }
  }

  public boolean isEmpty() {
    return open.isEmpty();
  }

  /** Shows each request to the reader, oldest first, and drops those that are then done. */
  public void forEach(Consumer<CodeRequest> reader) {
    for (Iterator<CodeRequest> each = open.iterator(); each.hasNext(); ) {
      CodeRequest request = each.next();
      if (!request.isDone) {
        reader.accept(request);
      }
      if (request.isDone) {
        each.remove();
        bytes.addAndGet(-request.footprint);
      }
    }
  }

  /** Stops waiting for answers, as the census ends. */
  public void abandon() {
    for (CodeRequest request : open) {
      request.isDone = true;
      request.stack = null;
    }
  }

  /** Returns the loggers that have events that wait for an answer. */
  public Set<LiveLogger> loggersInDoubt() {
    return open.stream()
        .filter(request -> request.isDoubt && !request.isDone)
        .map(request -> request.logger)
        .collect(Collectors.toSet());
  }
}

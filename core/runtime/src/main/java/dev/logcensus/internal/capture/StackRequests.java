package dev.logcensus.internal.capture;

import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.live.LiveStatement;
import dev.logcensus.internal.live.StatementTable;

/**
 * Decides when a log call takes its stack, and sends that to have its code read. Any thread may
 * call, and none waits.
 */
final class StackRequests {
  private final StackRation ration = new StackRation();
  private final StatementTable statements;
  private final CodeRequests requests;
  private final Limiter limiter;

  StackRequests(StatementTable statements, CodeRequests requests, Limiter limiter) {
    this.statements = statements;
    this.requests = requests;
    this.limiter = limiter;
  }

  /** Counts an interned string as the literal that it seems to be, and has its code checked. */
  <E> LiveStatement presumeConstant(
      LiveLogger logger, String format, E event, EventDetails<E> details) {
    boolean hasArguments = details.hasArguments(event, format, format);

    CodeRequest request = new CodeRequest(logger, format, format, hasArguments, 1);
    // The text of a resource bundle needs no check, but the stack still gives its source.
    LiveStatement constant =
        statements.addConstant(logger, format, hasArguments, request, details.isFromBundle(event));
    try {
      if (constant.awaits(request)) {
        boolean walks =
            details.isFromThisThread(event)
                && requests.hasRoomForStack(logger.level)
                && ration.take(logger.level);
        requests.send(request, CallStack.of(event, walks), true);
      }
    } catch (Throwable noStackOrHeap) {
      // Its events must not wait for a request that never went.
      request.isDone = true;
      throw noStackOrHeap;
    }
    return constant;
  }

  /** Has the code behind built text read. Until then its events wait in the backlog. */
  <E> LiveStatement findByStack(
      LiveLogger logger, String format, CharSequence text, E event, EventDetails<E> details) {
    boolean hasArguments = details.hasArguments(event, format, text);
    boolean isCaller = details.isFromThisThread(event);
    boolean mayWalk = isCaller && requests.hasRoomForStack(logger.level);
    // A flood that is being held back must not get through whenever it has new words.
    LiveStatement held = limiter.isActive() ? statements.closest(logger, text, hasArguments) : null;
    if (held != null && !held.with(details.exception(event)).limits(limiter).isHoldingBack()) {
      held = null;
    }
    boolean isInDoubt = logger.isInDoubt();
    boolean asks =
        (isCaller ? mayWalk : !isInDoubt)
            && ration.hasNewWords(logger, text, hasArguments, requests.isBehind())
            && (!isCaller || ration.take(logger.level));
    if (asks) {
      CodeRequest request = new CodeRequest(logger, format, text, hasArguments, 1);
      try {
        if (held == null) {
          // A walk is slow, and the same words from other threads must wait from now on.
          logger.awaitCode(request);
        }
        CallStack stack = CallStack.of(event, isCaller);
        isInDoubt = held == null || (stack.hasFrames() && !held.sites.includeAny(stack.frames()));
        requests.send(request, stack, isInDoubt);
      } catch (Throwable noStackOrHeap) {
        request.isDone = true;
        throw noStackOrHeap;
      }
    } else if (logger.level.isSevere()) {
      // The same words may come from another method, which a gate must be able to tell.
      sample(logger.unknown, format, event, details);
    }
    return held == null || isInDoubt ? logger.unknown : held;
  }

  /**
   * Now and then sends the stack of a statement, which shows its call sites and corrects a wrong
   * match.
   */
  <E> void sample(LiveStatement statement, String format, E event, EventDetails<E> details) {
    int weight = statement.drawStack();
    if (weight > 0) {
      sendSample(statement.logger, format, weight, event, details);
    }
  }

  private <E> void sendSample(
      LiveLogger logger, String format, int weight, E event, EventDetails<E> details) {
    if (details.isFromThisThread(event) && !requests.isBehind() && ration.takeForSample()) {
      CharSequence text = details.text(event, format);
      CodeRequest request =
          new CodeRequest(logger, format, text, details.hasArguments(event, format, text), weight);
      requests.send(request, CallStack.of(event, true), false);
    }
  }

  /** It is called about once a second. */
  void renewRation() {
    ration.refill();
  }
}

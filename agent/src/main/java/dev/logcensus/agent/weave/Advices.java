package dev.logcensus.agent.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import dev.logcensus.agent.bridge.LogcensusBridge;
import dev.logcensus.agent.bridge.LogcensusHook;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that Byte Buddy copies into the frameworks' methods. It only calls the hooks. */
@SuppressWarnings("UnusedVariable") // An assignment to an argument changes the method's own.
final class Advices {
  private Advices() {}

  /** For a method that hands its first argument, an event, to the appenders. */
  static final class Dispatching {
    private Dispatching() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Object @Nullable [] enter(
        @Advice.Origin Class<?> type,
        @Advice.This Object logger,
        @Advice.Argument(0) Object event,
        @Advice.Argument(value = 1, optional = true) @Nullable Object more) {
      return LogcensusBridge.hook(type).entered(logger, event, more);
    }

    @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
    static void exit(
        @Advice.Origin Class<?> type,
        @Advice.This Object logger,
        @Advice.Argument(0) Object event,
        @Advice.Enter @Nullable Object @Nullable [] dispatch) {
      if (dispatch != null) {
        try {
          LogcensusBridge.hook(type).exited(dispatch, logger, event);
        } finally {
          // This needs no method call, so it also works on a thread that has run out of stack.
          dispatch[0] = null;
        }
      }
    }
  }

  /**
   * For a method that makes an event of a call. It is skipped if a limit suppresses the call, and
   * gets another exception if a limit leaves out the trace.
   */
  static final class LimitingCall {
    private LimitingCall() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Origin Class<?> type,
        @Advice.This Object logger,
        @Advice.Argument(0) @Nullable Object first,
        @Advice.Argument(value = 1, optional = true) @Nullable Object second,
        @Advice.Argument(value = 2, optional = true) @Nullable Object third,
        @Advice.Argument(value = 3, optional = true, readOnly = false, typing = DYNAMIC)
            @Nullable Object fourth,
        @Advice.Argument(value = 4, optional = true, readOnly = false, typing = DYNAMIC)
            @Nullable Object fifth,
        @Advice.Argument(value = 5, optional = true, readOnly = false, typing = DYNAMIC)
            @Nullable Object sixth) {
      if (!LogcensusHook.limiting) {
        return false;
      }
      Object answer =
          LogcensusBridge.hook(type).limitCall(logger, first, second, third, fourth, fifth, sixth);
      if (!(answer instanceof Throwable)) {
        return answer != null;
      }
      if (sixth instanceof Throwable) {
        sixth = answer;
      } else if (fifth instanceof Throwable) {
        fifth = answer;
      } else {
        fourth = answer;
      }
      return false;
    }
  }

  /** For a method of {@link LimitingCall} that passes its call on. */
  static final class LeavingEntry {
    private LeavingEntry() {}

    @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
    static void exit(@Advice.Origin Class<?> type) {
      if (LogcensusHook.limiting) {
        LogcensusBridge.hook(type).leftEntry();
      }
    }
  }

  /** For the methods that start OpenTelemetry's agent. */
  static final class StartingAgent {
    private StartingAgent() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.Origin Class<?> type, @Advice.Argument(1) Object instrumentation) {
      LogcensusBridge.hook(type).agentStarted(instrumentation);
    }
  }

  /** For the methods of {@link Dispatching}, which are skipped if a limit suppresses the event. */
  static final class LimitingEvent {
    private LimitingEvent() {}

    @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Origin Class<?> type,
        @Advice.This Object logger,
        @Advice.Argument(value = 0, readOnly = false, typing = DYNAMIC) Object event,
        @Advice.Argument(value = 1, optional = true) @Nullable Object more) {
      if (!LogcensusHook.limiting || event == null) {
        return false;
      }
      Object passed = LogcensusBridge.hook(type).limitEvent(logger, event, more);
      if (passed == null) {
        return true;
      }
      event = passed;
      return false;
    }
  }

  /** For a method that fills in its own event, and whose first argument is the logger. */
  static final class FillingIn {
    private FillingIn() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(
        @Advice.Origin Class<?> type,
        @Advice.This Object event,
        @Advice.Argument(0) Object logger) {
      LogcensusBridge.hook(type).filledIn(logger, event);
    }
  }

  /** For a method that shuts a framework down. */
  static final class Stopping {
    private Stopping() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.Origin Class<?> type) {
      if (LogcensusHook.limiting) {
        LogcensusBridge.hook(type).stopping();
      }
    }
  }

  /** For a method that adds or removes appenders. */
  static final class Reconfiguring {
    private Reconfiguring() {}

    @Advice.OnMethodExit
    @SuppressWarnings("NonAtomicVolatileUpdate") // two racing changes may well count as one
    static void exit() {
      LogcensusHook.configurationVersion++;
    }
  }
}

package dev.logcensus.internal.readers;

import java.util.function.ToIntFunction;

/**
 * How a layout's stack traces differ from the JDK's.
 *
 * @param omission ends the line that stands for frames printed already
 * @param extraBytes what it adds to a frame
 * @param omitsByOutermost whether a cause leaves out only the frames that it shares with the start
 *     of its chain, and a suppressed exception none
 */
record TraceStyle(
    String omission, ToIntFunction<StackTraceElement> extraBytes, boolean omitsByOutermost) {
  static final TraceStyle JDK = new TraceStyle("more", frame -> 0, false);

  TraceStyle adding(ToIntFunction<StackTraceElement> bytes) {
    return new TraceStyle(omission, bytes, omitsByOutermost);
  }
}

package dev.logcensus.internal.readers;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Layout;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.jspecify.annotations.Nullable;

/** The size of a stack trace as Log4j 2 writes it, which depends on its version and layouts. */
public final class Log4jTraces {
  /**
   * Up to 2.24 a pattern implies %xEx, which there names jars but no modules, and omits fewer
   * frames. Later versions imply %ex.
   */
  private static final boolean BEFORE_2_25 =
      LogEvent.class.getResource("pattern/ThrowableStackTraceRenderer.class") == null;

  /** With Spring Boot's own two, %wEx and %xwEx. */
  private static final Pattern PLAIN = Pattern.compile("%(ex|throwable|wEx)");

  private static final Pattern EXTENDED = Pattern.compile("%(xEx|xThrowable|xwEx)");

  private static final FrameJars JARS = new FrameJars(LogEvent.class, "?");
  private static final TraceStyle WITH_JARS =
      BEFORE_2_25
          ? new TraceStyle(
              "more", frame -> JARS.applyAsInt(frame) - Throwables.moduleBytes(frame), true)
          : TraceStyle.JDK.adding(JARS);

  private static volatile boolean extended = BEFORE_2_25;

  private Log4jTraces() {}

  /** Until this is called, and where it finds no layout, the version's default is assumed. */
  public static void follow(Configuration configuration) {
    List<? extends Layout<?>> layouts =
        configuration.getAppenders().values().stream()
            .map(Appender::getLayout)
            .filter(Objects::nonNull)
            .toList();
    extended = layouts.isEmpty() ? BEFORE_2_25 : layouts.stream().anyMatch(Log4jTraces::namesJars);
  }

  static long bytes(@Nullable Throwable thrown) {
    return Throwables.traceBytes(thrown, extended ? WITH_JARS : TraceStyle.JDK);
  }

  private static boolean namesJars(Layout<?> layout) {
    if (!(layout instanceof PatternLayout patterned)) {
      return false;
    }
    String pattern = String.valueOf(patterned.getConversionPattern());
    return EXTENDED.matcher(pattern).find() || (BEFORE_2_25 && !PLAIN.matcher(pattern).find());
  }
}

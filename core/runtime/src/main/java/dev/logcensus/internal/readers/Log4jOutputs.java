package dev.logcensus.internal.readers;

import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.appender.AbstractOutputStreamAppender;
import org.apache.logging.log4j.core.appender.AbstractWriterAppender;
import org.apache.logging.log4j.core.appender.AsyncAppender;
import org.apache.logging.log4j.core.appender.FailoverAppender;
import org.apache.logging.log4j.core.appender.NullAppender;
import org.apache.logging.log4j.core.appender.rewrite.RewriteAppender;
import org.apache.logging.log4j.core.appender.routing.RoutingAppender;

/** Says which of Log4j 2's appenders write text that we can measure. */
public final class Log4jOutputs {
  private Log4jOutputs() {}

  /** Whether it writes what its layout makes to a file, the console, a socket or a writer. */
  public static boolean writesText(Appender appender) {
    return appender instanceof AbstractOutputStreamAppender
        || appender instanceof AbstractWriterAppender;
  }

  /** Returns the sizing that this appender calls for, by itself. */
  public static Sizing sizingOf(Appender appender) {
    if (writesText(appender)) {
      return Sizing.WRITTEN;
    }
    boolean takesNoText =
        appender instanceof NullAppender
            || passesEventsOn(appender)
            || OwnAppenders.include(appender);
    return takesNoText ? Sizing.FORMATTED_MESSAGE : Sizing.MESSAGE;
  }

  /** Whether it only hands events to other appenders. */
  public static boolean passesEventsOn(Appender appender) {
    return appender instanceof AsyncAppender
        || appender instanceof RewriteAppender
        || appender instanceof RoutingAppender
        || appender instanceof FailoverAppender;
  }
}

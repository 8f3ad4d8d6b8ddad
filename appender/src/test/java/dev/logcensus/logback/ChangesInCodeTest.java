package dev.logcensus.logback;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import dev.logcensus.internal.appender.LoggerCoverage;
import dev.logcensus.internal.appender.ObservingProxy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The next poll notices what code has changed, also among thousands of loggers. */
class ChangesInCodeTest {
  private final LoggerContext context = new LoggerContext();
  private final LoggerCoverage<Logger, ILoggingEvent> coverage =
      new LoggerCoverage<>(new LogbackTree(context), new LogbackMeter(context));

  @BeforeEach
  void settle() {
    for (int i = 0; i < 5000; i++) {
      context.getLogger("com.shop.Class" + i);
    }
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(new CensusAppender());
    coverage.meter().open();
    coverage.poll();
  }

  @AfterEach
  void close() {
    coverage.close();
  }

  @Test
  void aLoggerThatIsNoLongerAdditive() {
    context.getLogger("audit").setAdditive(false);
    coverage.poll();

    assertThat(context.getLogger("audit").getAppender("logcensus")).isNotNull();
  }

  @Test
  void aNewAppenderAndThenItsNewEncoder() {
    OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
    context.getLogger("audit").addAppender(appender);
    for (int change = 0; change < 2; change++) {
      appender.setEncoder(new PatternLayoutEncoder());
      coverage.poll();

      assertThat(appender.getEncoder()).matches(ObservingProxy::isProxy);
    }
  }
}

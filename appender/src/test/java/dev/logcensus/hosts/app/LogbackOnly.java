package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.logback.CensusAppender;
import java.util.ArrayList;
import java.util.List;

/** Configuration in code, which differs too much between the frameworks to share. */
final class LogbackOnly extends Scenarios {
  private final LoggerContext loggers = new Logback().context;

  @Scenario
  void attachedInCodeAfterLoggingBegan() {
    Logger early = loggers.getLogger("late.apart");
    CensusAppender census = started();
    early.setAdditive(false);
    early.info("Unseen");
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(census);
    early.info("Seen");
    Logger twice = loggers.getLogger("late.twice");
    twice.warn("Seen");
    twice.addAppender(census);
    twice.warn("Seen");
    assertThat(lines("late")).containsExactly("WARN Seen: 2", "INFO Seen: 1");
  }

  @Scenario
  void aFilterThatLogs() {
    CensusAppender census = started();
    census.addFilter(
        new Filter<>() {
          @Override
          public FilterReply decide(ILoggingEvent event) {
            loggers.getLogger("noisy.filter").info("Deciding");
            return event.getMessage().equals("Denied") ? FilterReply.DENY : FilterReply.NEUTRAL;
          }
        });
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(census);
    loggers.getLogger("noisy.app").info("Denied");
    loggers.getLogger("noisy.app").info("Allowed");
    assertThat(lines("noisy.app")).containsExactly("INFO Allowed: 1");
  }

  @Scenario
  void theFilterOfAWrapperSeesNoEventThatItWouldNotHaveSeen() {
    AsyncAppender wrapper = new AsyncAppender();
    wrapper.addAppender(started());
    wrapper.setContext(loggers);
    List<String> asked = new ArrayList<>();
    wrapper.addFilter(
        new Filter<>() {
          @Override
          public FilterReply decide(ILoggingEvent event) {
            asked.add(event.getMessage());
            throw new IllegalStateException("the filter fails");
          }
        });
    wrapper.start();
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(wrapper);
    framework.addNonAdditive("wrapped");

    framework.logger("wrapped").info("Apart");
    framework.configure(Setup.plain());

    assertThat(asked).isEmpty();
    assertThat(lines("wrapped")).containsExactly("INFO Apart: 1");
  }

  @Scenario
  void theApplicationHasItsEncoderBackOnceTheCensusStops() {
    framework.configure(
        Setup.plain().file("file", App.file("back.log"), "").logger("back", "file"));
    framework.logger("back").info("Written");
    FileAppender<?> file = (FileAppender<?>) loggers.getLogger("back").getAppender("file");
    assertThat(file.getEncoder())
        .isInstanceOf(PatternLayoutEncoder.class)
        .isNotExactlyInstanceOf(PatternLayoutEncoder.class);

    loggers.getLogger(Logger.ROOT_LOGGER_NAME).getAppender("census").stop();

    assertThat(file.getEncoder()).isExactlyInstanceOf(PatternLayoutEncoder.class);
  }

  @Scenario
  void onceSettledNoTurboFilterSlowsTheCalls() {
    framework.configure(Setup.plain().nonAdditive("settled"));
    await().until(() -> loggers.getTurboFilterList().isEmpty());
    framework.logger("settled").info("Counted");
    framework.addNonAdditive("settled.later");
    framework.logger("settled.later").warn("Counted");
    assertThat(lines("settled")).containsExactly("WARN Counted: 1", "INFO Counted: 1");
  }

  private CensusAppender started() {
    loggers.reset();
    CensusAppender census = new CensusAppender();
    census.setContext(loggers);
    census.start();
    return census;
  }
}

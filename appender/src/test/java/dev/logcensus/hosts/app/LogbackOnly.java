package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.EchoEncoder;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.logback.CensusAppender;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Configuration in code, which differs too much between the frameworks to share. */
final class LogbackOnly extends Scenarios {
  /** As Kotlin compiles a class by default. */
  public static final class FinalEncoder extends EchoEncoder<ILoggingEvent> {}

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
  void aSiftedAppenderIsMeasuredFromItsFirstEvent() throws IOException {
    // With room for fewer appenders than there are tenants, it keeps making new ones.
    String sifter =
        """
        <appender name='sifter' class='ch.qos.logback.classic.sift.SiftingAppender'>
          <discriminator><key>tenant</key><defaultValue>none</defaultValue></discriminator>
          <maxAppenderCount>4</maxAppenderCount><sift>%s</sift></appender>
        """
            .formatted(Logback.file(new Setup.File("file", App.file("sifted-${tenant}"), "")));
    new Logback().configure(Setup.plain().logger("sifted", "sifter"), sifter);

    logForTenants("sifted");
    finish();

    assertThat(number(onlyRow("sifted"), "bytes")).isEqualTo(sizeOfFiles("sifted-t"));
  }

  @Scenario
  void anAppenderThatIsAddedAfterTheCensusIsMeasured() {
    framework.configure(Setup.plain());
    flush();
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    OutputStreamAppender<ILoggingEvent> late =
        addWriter(Logger.ROOT_LOGGER_NAME, new EchoEncoder<>(), written);
    await().until(() -> late.getEncoder().getClass() != EchoEncoder.class);
    flush();
    written.reset();

    times(100, i -> framework.logger("after").info("Sold {}", i));
    times(100, i -> framework.logger("after").info("Packed " + i + " boxes"));
    long size = written.size();

    assertThat(lines("after"))
        .containsExactlyInAnyOrder("INFO Sold {}: 100", "INFO ~Packed <*> boxes: 100");
    assertThat(rows("after").stream().mapToLong(row -> number(row, "bytes")).sum()).isEqualTo(size);
  }

  @Scenario
  void whatAFinalEncoderWritesIsEstimatedAndTheReportSaysSo() throws IOException {
    framework.configure(
        Setup.plain().file("file", App.file("open.log"), "").logger("encoder.open", "file"));
    addWriter("encoder.closed", new FinalEncoder(), new ByteArrayOutputStream());

    times(100, i -> framework.logger("encoder.open").info("Sold"));
    times(100, i -> framework.logger("encoder.closed").info("Sold"));

    assertThat(number(onlyRow("encoder.open"), "bytes"))
        .isEqualTo(Files.size(App.file("open.log")));
    assertThat(number(onlyRow("encoder.closed"), "bytes"))
        .isEqualTo(100 * usualLine("encoder.closed", "Sold"));
    assertThat(text(report("bytes"), "bytesMeaning")).isEqualTo("mixed");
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

  private OutputStreamAppender<ILoggingEvent> addWriter(
      String logger, Encoder<ILoggingEvent> encoder, ByteArrayOutputStream to) {
    OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
    appender.setContext(loggers);
    appender.setEncoder(encoder);
    appender.setOutputStream(to);
    appender.start();
    loggers.getLogger(logger).addAppender(appender);
    return appender;
  }

  private CensusAppender started() {
    loggers.reset();
    CensusAppender census = new CensusAppender();
    census.setContext(loggers);
    census.start();
    return census;
  }
}

package dev.logcensus.hosts.app;

import static dev.logcensus.hosts.app.Framework.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.log4j2.CensusAppender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.layout.GelfLayout;
import org.apache.logging.log4j.message.FormattedMessage;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.MessageFormatMessage;
import org.apache.logging.log4j.message.ObjectMessage;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.apache.logging.log4j.message.SimpleMessage;
import org.apache.logging.log4j.message.StringFormattedMessage;
import org.apache.logging.log4j.message.StringMapMessage;
import org.apache.logging.log4j.message.StructuredDataMessage;

/** Log4j's kinds of message, levels and references. */
final class Log4jOnly extends Scenarios {
  private static final String CENSUS = "<Census name='census'/>";
  private static final String REFERENCE = "<AppenderRef ref='census'/>";

  private final Log4j log4j = new Log4j();

  @Scenario
  void formatStringsSurviveEveryKindOfCall() {
    framework.configure(Setup.plain());
    Logger log = log4j.context.getLogger("kinds");
    for (int i = 0; i < 5; i++) {
      int id = i;
      log.info("Braces {}", id);
      log.info("Braces {}", () -> id);
      log.atInfo().log("Braces {}", id);
      log.printf(Level.INFO, "Percent %d", id);
      log.info(new MessageFormatMessage("Indexed {0}", id));
      log.info((Object) "An object");
    }
    assertThat(lines("kinds"))
        .containsExactlyInAnyOrder(
            "INFO Braces {}: 15", "INFO Percent %d: 5", "INFO Indexed {0}: 5", "INFO An object: 5");
  }

  @Scenario
  @SuppressWarnings("UnnecessaryStringBuilder") // it is a kind of message
  void messagesWithNoFormatStringAreBuiltText() {
    framework.configure(Setup.plain());
    Logger log = log4j.context.getLogger("formless");
    for (int i = 0; i < 5; i++) {
      int id = 1000 + i;
      log.info(new StringBuilder("Builder ").append(id));
      log.info(() -> "Supplied " + id);
      log.warn(List.of("Listed", id));
      log.error(new StringMapMessage(Map.of("order", "" + id)));
    }
    assertThat(lines("formless"))
        .hasSize(4)
        .contains("INFO ~Builder <*>: 5", "INFO ~Supplied <*>: 5")
        .allMatch(line -> line.matches("\\w+ ~\\D*: 5"));
  }

  @Scenario
  void messageObjectsHaveARowForEachConstantEventOrPattern() {
    framework.configure(Setup.plain());
    Logger log = log4j.context.getLogger("objects");
    for (int i = 0; i < 5; i++) {
      log.warn(new StringMapMessage().with("n", i).with("event", "refund"));
      log.warn(new StringMapMessage(Map.of("event", "charge", "n", "" + i)));
      log.info(new FormattedMessage("Formatted %d", i));
      log.info(new StringFormattedMessage("Printed %d", i));
      log.info(new ParameterizedMessage("Filled {}", i));
      log.info((Message) new SimpleMessage("Simple"));
      log.info(new ObjectMessage("Object"));
      log.info(new StructuredDataMessage("id" + i, "Transferred", "audit"));
    }
    assertThat(lines("objects"))
        .extracting(line -> line.replace("~", ""))
        .containsExactlyInAnyOrder(
            "WARN event=refund n=<*>: 5",
            "WARN event=charge n=<*>: 5",
            "INFO Formatted %d: 5",
            "INFO Printed %d: 5",
            "INFO Filled {}: 5",
            "INFO Simple: 5",
            "INFO Object: 5",
            "INFO Transferred: 5");
  }

  @Scenario
  void otherLevelsRound() {
    framework.configure(Setup.plain());
    Logger log = log4j.context.getLogger("levels");
    log.fatal("Fatal");
    log.log(Level.forName("NOTICE", 350), "Notice");
    assertThat(lines("levels")).containsExactly("ERROR Fatal: 1", "WARN Notice: 1");
  }

  @Scenario
  void referencesWithDifferentLevels() {
    log4j.configure(
        CENSUS,
        "<AppenderRef ref='census' level='warn'/>",
        "<Logger name='refs.both' level='info'>" + REFERENCE + "</Logger>");
    for (String name : List.of("refs.both", "refs.root")) {
      framework.logger(name).info("Served");
      framework.logger(name).warn("Slow");
    }
    assertThat(lines("refs.both")).containsExactly("WARN Slow: 1", "INFO Served: 1");
    assertThat(lines("refs.root")).containsExactly("WARN Slow: 1");
  }

  @Scenario
  void anAsyncLoggerThatIsNotAdditive() {
    log4j.configure(
        CENSUS, REFERENCE, "<AsyncLogger name='mixed' level='info' additivity='false'/>");
    times(2000, i -> framework.logger("mixed").info("Served {}", i));
    finish();
    assertThat(lines("mixed")).containsExactly("INFO Served {}: 2000");
  }

  @Scenario
  void aBurstFilterOfTheApplicationKeepsItsAllowance() throws IOException {
    Path file = App.file("burst.log");
    log4j.configure(
        CENSUS + Log4j.file(new Setup.File("file", file, "")),
        "<BurstFilter level='info' rate='0.001' maxBurst='10'/><AppenderRef ref='file'/>"
            + REFERENCE,
        "<Logger name='ration.apart' level='info' additivity='false'/>");
    times(20, i -> framework.logger("ration.apart").info("Apart"));
    times(20, i -> framework.logger("ration.root").info("Rationed"));
    finish();
    assertThat(Files.readAllLines(file)).filteredOn("Rationed"::equals).hasSize(10);
    assertThat(lines("ration")).containsExactly("INFO Apart: 20", "INFO Rationed: 10");
  }

  @Scenario
  void aBurstFilterOnTheWayToAWrapperKeepsItsAllowance() throws IOException {
    Path file = App.file("wrapped-burst.log");
    log4j.configure(
        CENSUS
            + Log4j.file(new Setup.File("file", file, ""))
            + "<Async name='both'><AppenderRef ref='file'/>"
            + REFERENCE
            + "</Async>",
        "<AppenderRef ref='both'><BurstFilter level='info' rate='0.001' maxBurst='10'/></AppenderRef>",
        "<Logger name='wrapped.apart' level='info' additivity='false'/>");

    times(20, i -> framework.logger("wrapped.apart").info("Apart"));
    times(5, i -> framework.logger("wrapped.root").info("Rationed"));
    finish();

    assertThat(Files.readAllLines(file)).filteredOn("Rationed"::equals).hasSize(5);
    assertThat(lines("wrapped")).containsExactly("INFO Apart: 20", "INFO Rationed: 5");
  }

  @Scenario
  void aFinalLayoutStaysInPlaceAndItsBytesAreEstimated() {
    log4j.configure(
        CENSUS
            + "<File name='json' fileName='"
            + App.file("gelf.log")
            + "'><GelfLayout host='shop' compressionType='OFF'/></File>",
        REFERENCE,
        loggerTo("json", "json"));

    times(50, i -> framework.logger("json").warn("Sold"));
    assertThat(log4j.context.getConfiguration().getAppenders().get("json").getLayout())
        .isExactlyInstanceOf(GelfLayout.class);
    finish();

    assertThat(number(onlyRow("json"), "bytes")).isEqualTo(50 * usualLine("json", "Sold"));
  }

  @Scenario
  void aPatternIsCountedInItsCharset() throws IOException {
    for (String charset : List.of("ISO-8859-1", "UTF-16", "UTF-16LE", "Shift_JIS")) {
      Path file = App.file(charset + ".log");
      String logger = "charset." + charset.replaceAll("\\P{L}", "");
      log4j.configure(
          CENSUS
              + Log4j.file(new Setup.File("file", file, ""))
                  .replace("'UTF-8'", "'" + charset + "'"),
          REFERENCE,
          loggerTo(logger, "file"));

      times(50, i -> framework.logger(logger).info("Got {}", "注文é😀".repeat(i % 5)));
      finish();

      assertThat(number(onlyRow(logger), "bytes")).as(charset).isEqualTo(Files.size(file));
    }
  }

  @Scenario
  void aRoutedAppenderIsMeasuredFromItsFirstEvent() throws IOException {
    String file = Log4j.file(new Setup.File("file", App.file("routed-${ctx:tenant}"), ""));
    log4j.configure(
        CENSUS + routing("<Route>" + file + "</Route>"), REFERENCE, loggerTo("routed", "routing"));

    logForTenants("routed");
    finish();

    assertThat(number(onlyRow("routed"), "bytes")).isEqualTo(sizeOfFiles("routed-t"));
  }

  @Scenario
  void eachTenantMayHaveAnAsynchronousAppender() throws IOException {
    List<String> tenants = IntStream.range(0, 9).mapToObj(i -> "t" + i).toList();
    log4j.configure(
        CENSUS
            + each(tenants, t -> Log4j.file(new Setup.File(t, App.file("tenants-" + t), "")))
            + each(tenants, t -> "<Async name='a%s'><AppenderRef ref='%1$s'/></Async>".formatted(t))
            + routing(each(tenants, t -> "<Route key='%s' ref='a%1$s'/>".formatted(t))),
        REFERENCE,
        loggerTo("tenants", "routing"));

    logForTenants("tenants");
    long expected =
        IntStream.range(0, 900).map(i -> ("Sold " + i + System.lineSeparator()).length()).sum();
    await().until(() -> sizeOfFiles("tenants-t") == expected);
    finish();

    assertThat(number(onlyRow("tenants"), "bytes")).isEqualTo(expected);
  }

  @Scenario
  void attachedInCode() {
    log4j.configure("", "", "<Logger name='added' level='info' additivity='false'/>");
    Configuration configuration = log4j.context.getConfiguration();
    CensusAppender census = CensusAppender.create("census", null, null, configuration);
    census.start();
    configuration.addAppender(census);
    configuration.getRootLogger().addAppender(census, null, null);
    log4j.context.updateLoggers();
    framework.logger("added").info("Seen");
    assertThat(lines("added")).containsExactly("INFO Seen: 1");
  }

  private static String routing(String routes) {
    return "<Routing name='routing'><Routes pattern='$${ctx:tenant}'>%s</Routes></Routing>"
        .formatted(routes);
  }

  private static String loggerTo(String logger, String appender) {
    return "<Logger name='%s' level='info'><AppenderRef ref='%s'/></Logger>"
        .formatted(logger, appender);
  }
}

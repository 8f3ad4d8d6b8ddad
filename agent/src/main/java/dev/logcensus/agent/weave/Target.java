package dev.logcensus.agent.weave;

import static dev.logcensus.agent.weave.Edit.Kind.DISPATCHING;
import static dev.logcensus.agent.weave.Edit.Kind.ENCODING_CALL;
import static dev.logcensus.agent.weave.Edit.Kind.FILLING_IN;
import static dev.logcensus.agent.weave.Edit.Kind.FORMATTING_CALL;
import static dev.logcensus.agent.weave.Edit.Kind.LIMITING_CALL;
import static dev.logcensus.agent.weave.Edit.Kind.RECONFIGURING;
import static dev.logcensus.agent.weave.Edit.Kind.STOPPING;
import static dev.logcensus.agent.weave.Framework.JBOSS_LOGMANAGER;
import static dev.logcensus.agent.weave.Framework.JUL;
import static dev.logcensus.agent.weave.Framework.LOG4J2;
import static dev.logcensus.agent.weave.Framework.LOGBACK;
import static dev.logcensus.agent.weave.Framework.RELOAD4J;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes how the agent instruments one logging class, and holds the table of all such classes.
 *
 * @param framework null for a bridge, whose events are counted by the framework that it passes them
 *     to
 * @param hook the simple name of its hook's class
 */
public record Target(@Nullable Framework framework, String hook, List<Edit> edits) {
  static final String SLF4J_HANDLER = "org/slf4j/bridge/SLF4JBridgeHandler";
  static final String LOG4J_HANDLER = "org/apache/logging/log4j/jul/Log4jBridgeHandler";

  /** Of String and of MessageFormat. */
  private static final Edit JDK_FORMAT =
      FORMATTING_CALL.of("format(Ljava/lang/String;[Ljava/lang/Object;)");

  private static final Edit FORMAT_RECORD =
      FORMATTING_CALL.of("format(Ljava/util/logging/LogRecord;)");
  private static final String LOG4J = "org/apache/logging/log4j/core/";

  /** By internal name, which is all that is looked at of any other class. */
  private static final Map<String, Target> ALL = new HashMap<>();

  static {
    addLogback();
    addLog4j2();
    addReload4j();
    addJul();
    addBridges();
    addShutdowns();
  }

  public static @Nullable Target of(Class<?> type) {
    return named(type.getName().replace('.', '/'));
  }

  /**
   * Whether this class is left alone until a limit is set. Instrumenting these would add to every
   * start.
   */
  public boolean isOnlyForLimits() {
    return edits.get(0).kind() == STOPPING;
  }

  static @Nullable Target named(@Nullable String internalName) {
    return ALL.get(internalName);
  }

  private static void addLogback() {
    target(
            LOGBACK,
            "LogbackHook",
            DISPATCHING.of("callAppenders("),
            RECONFIGURING.of("addAppender("),
            RECONFIGURING.of("detach"))
        .isFor("ch/qos/logback/classic/Logger");
    target(LOGBACK, "LogbackOutputHook", FORMATTING_CALL.of("encode(Ljava/lang/Object;)[B"))
        .isFor("ch/qos/logback/core/OutputStreamAppender", "ch/qos/logback/core/FileAppender");
  }

  private static void addLog4j2() {
    target(
            LOG4J2,
            "Log4jHook",
            DISPATCHING.of("log(L" + LOG4J + "LogEvent;L"),
            RECONFIGURING.of("addAppender("),
            RECONFIGURING.of("removeAppender("))
        .isFor(LOG4J + "config/LoggerConfig", LOG4J + "async/AsyncLoggerConfig");
    target(
            LOG4J2,
            "Log4jCallHook",
            LIMITING_CALL.of("logMessage(Ljava/lang/String;Lorg/apache/logging/log4j/Level;"),
            LIMITING_CALL.of(
                "log(Lorg/apache/logging/log4j/Level;Lorg/apache/logging/log4j/Marker;"))
        .isFor(LOG4J + "Logger", LOG4J + "async/AsyncLogger");
    // With asynchronous loggers only, this is the last that the caller's thread sees of an event.
    target(LOG4J2, "Log4jHook", FILLING_IN.of("setValues("))
        .isFor(LOG4J + "async/RingBufferLogEvent");
    target(
            LOG4J2,
            "Log4jOutputHook",
            ENCODING_CALL.of("encode(Ljava/lang/Object;L" + LOG4J),
            FORMATTING_CALL.of("toByteArray(L" + LOG4J),
            FORMATTING_CALL.of("toSerializable(L" + LOG4J))
        .isFor(
            LOG4J + "appender/AbstractOutputStreamAppender",
            LOG4J + "appender/AbstractWriterAppender");
  }

  private static void addReload4j() {
    target(
            RELOAD4J,
            "Reload4jHook",
            DISPATCHING.of("callAppenders("),
            RECONFIGURING.of("addAppender("),
            RECONFIGURING.of("remove"))
        .isFor("org/apache/log4j/Category");
    target(
            RELOAD4J,
            "Reload4jOutputHook",
            FORMATTING_CALL.of("format(Lorg/apache/log4j/spi/LoggingEvent;)"))
        .isFor("org/apache/log4j/WriterAppender");
  }

  private static void addJul() {
    Edit added = RECONFIGURING.of("addHandler(");
    Edit removed = RECONFIGURING.of("removeHandler(");
    target(JUL, "JulHook", DISPATCHING.of("log(Ljava/util/logging/LogRecord;)"), added, removed)
        .isFor("java/util/logging/Logger");
    target(JUL, "JulOutputHook", FORMAT_RECORD)
        .isFor("java/util/logging/StreamHandler", "org/apache/juli/FileHandler");
    target(JUL, "FormatterHook", JDK_FORMAT).isFor("java/util/logging/Formatter");
    target(
            JBOSS_LOGMANAGER,
            "JbossHook",
            DISPATCHING.of("logRaw(Lorg/jboss/logmanager/ExtLogRecord;)"),
            added,
            removed,
            RECONFIGURING.of("setHandlers("),
            RECONFIGURING.of("clearHandlers("))
        .isFor("org/jboss/logmanager/Logger");
    target(JBOSS_LOGMANAGER, "JulOutputHook", FORMAT_RECORD)
        .isFor("org/jboss/logmanager/handlers/WriterHandler");
    target(JBOSS_LOGMANAGER, "FormatterHook", JDK_FORMAT)
        .isFor("org/jboss/logmanager/ExtFormatter");
  }

  private static void addBridges() {
    target(null, "JulBridgeHook", FORMATTING_CALL.of("getMessageI18N(")).isFor(SLF4J_HANDLER);
    target(null, "JulBridgeHook", FORMATTING_CALL.of("formatMessage(")).isFor(LOG4J_HANDLER);
  }

  private static void addShutdowns() {
    target(LOGBACK, "StopHook", STOPPING.of("stop(")).isFor("ch/qos/logback/classic/LoggerContext");
    target(LOG4J2, "StopHook", STOPPING.of("stop(J")).isFor(LOG4J + "LoggerContext");
    target(RELOAD4J, "StopHook", STOPPING.of("shutdown(")).isFor("org/apache/log4j/Hierarchy");
    target(JUL, "StopHook", STOPPING.of("run(")).isFor("java/util/logging/LogManager$Cleaner");
  }

  private static Target target(@Nullable Framework framework, String hook, Edit... edits) {
    return new Target(framework, hook, List.of(edits));
  }

  private void isFor(String... classes) {
    for (String name : classes) {
      ALL.put(name, this);
    }
  }
}

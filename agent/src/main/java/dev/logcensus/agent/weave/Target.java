package dev.logcensus.agent.weave;

import static dev.logcensus.agent.weave.Edit.Kind.DISPATCHING;
import static dev.logcensus.agent.weave.Edit.Kind.ENCODING_CALL;
import static dev.logcensus.agent.weave.Edit.Kind.ENTERING;
import static dev.logcensus.agent.weave.Edit.Kind.FILLING_IN;
import static dev.logcensus.agent.weave.Edit.Kind.FORMATTING_CALL;
import static dev.logcensus.agent.weave.Edit.Kind.LIMITING_CALL;
import static dev.logcensus.agent.weave.Edit.Kind.RECONFIGURING;
import static dev.logcensus.agent.weave.Edit.Kind.STARTING_AGENT;
import static dev.logcensus.agent.weave.Edit.Kind.STOPPING;
import static dev.logcensus.agent.weave.Framework.JBOSS_LOGMANAGER;
import static dev.logcensus.agent.weave.Framework.JUL;
import static dev.logcensus.agent.weave.Framework.LOG4J2;
import static dev.logcensus.agent.weave.Framework.LOGBACK;
import static dev.logcensus.agent.weave.Framework.RELOAD4J;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logcensus.internal.base.ClassKinds;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.readers.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes how the agent instruments one logging class, and holds the table of all such classes.
 *
 * @param framework null for a class that is not counted as part of any, such as a bridge
 * @param hook the simple name of its hook's class; empty if that is found in another way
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
  private static final String LOG_RECORD = "log(Ljava/util/logging/LogRecord;)";

  // The two methods that every call of a Log4j logger passes, once its level is checked.
  private static final String LOG_MESSAGE =
      "logMessage(Ljava/lang/String;Lorg/apache/logging/log4j/Level;";
  private static final String LOG_WITH_LOCATION =
      "log(Lorg/apache/logging/log4j/Level;Lorg/apache/logging/log4j/Marker;Ljava/lang/String;Ljava/lang/StackTraceElement;";

  /** The calls by which an appender has its layout make an event's text, in each framework. */
  private static final List<Edit> LOGBACK_CALLS =
      List.of(
          FORMATTING_CALL.of("encode(Ljava/lang/Object;)[B"),
          FORMATTING_CALL.of("encode(Lch/qos/logback/"),
          FORMATTING_CALL.of("doLayout(L"),
          ENCODING_CALL.of("encode(Ljava/lang/Object;Ljava/io/OutputStream;)V"));

  private static final List<Edit> LOG4J_CALLS =
      List.of(
          ENCODING_CALL.of("encode(Ljava/lang/Object;L" + LOG4J),
          FORMATTING_CALL.of("toByteArray(L" + LOG4J),
          FORMATTING_CALL.of("toSerializable(L" + LOG4J));
  private static final List<Edit> RELOAD4J_CALLS =
      List.of(FORMATTING_CALL.of("format(Lorg/apache/log4j/spi/LoggingEvent;)"));

  private static final Target LOGBACK_OUTPUT =
      new Target(LOGBACK, "LogbackOutputHook", LOGBACK_CALLS);
  private static final Target LOG4J_OUTPUT = new Target(LOG4J2, "Log4jOutputHook", LOG4J_CALLS);
  private static final Target RELOAD4J_OUTPUT =
      new Target(RELOAD4J, "Reload4jOutputHook", RELOAD4J_CALLS);

  /** For an appender of another library or of the application, known only by its name so far. */
  private static final Target OTHER_APPENDER =
      new Target(null, "", joined(LOGBACK_CALLS, LOG4J_CALLS, RELOAD4J_CALLS));

  /** The frameworks' own appenders are all in the table, or cannot be measured. */
  private static final String[] NOT_OTHER_APPENDERS = {
    "ch/qos/logback/", "org/apache/logging/", "org/apache/log4j/", "io/opentelemetry/", "java/"
  };

  /** By internal name, which is all that is looked at of any other class. */
  private static final Map<String, Target> ALL = new HashMap<>();

  static {
    addLogback();
    addLog4j2();
    addReload4j();
    addJul();
    addBridges();
    addRouteChanges();
    addShutdowns();
    addOpenTelemetry();
  }

  public static @Nullable Target of(Class<?> type) {
    return named(type.getName().replace('.', '/'));
  }

  /** Returns the simple name of the hook for an instrumented class, or null if it needs none. */
  public @Nullable String hookFor(Class<?> type) {
    for (Class<?> at = type; hook.isEmpty() && at != null; at = at.getEnclosingClass()) {
      if (Fields.isA(at, "ch.qos.logback.core.Appender")) {
        return LOGBACK_OUTPUT.hook;
      } else if (Fields.isA(at, "org.apache.logging.log4j.core.Appender")) {
        return LOG4J_OUTPUT.hook;
      } else if (Fields.isA(at, "org.apache.log4j.Appender")) {
        return RELOAD4J_OUTPUT.hook;
      }
    }
    return hook.isEmpty() ? null : hook;
  }

  /** False for a loaded class that would not be instrumented, and so need not be transformed. */
  public boolean mayChange(Class<?> loaded) {
    try {
      return isOnlyBesideOpenTelemetry()
          ? OpenTelemetryAgent.exportsAny()
          : !loaded.isArray() && !ClassKinds.isHidden(loaded) && hookFor(loaded) != null;
    } catch (LinkageError enclosingClassIsMissing) {
      return false;
    }
  }

  public boolean startsAnotherAgent() {
    return edits.get(0).kind() == STARTING_AGENT;
  }

  /** Whether this class is left alone unless OpenTelemetry's agent exports logs. */
  boolean isOnlyBesideOpenTelemetry() {
    return edits.get(0).kind() == ENTERING;
  }

  /** Whether this is one of the many classes that are named like an appender, and are none. */
  boolean isWrongFor(byte[] classFile) {
    if (!hook.isEmpty() || !edits.get(0).isOfCalls()) {
      return false;
    }
    String constants = new String(classFile, ISO_8859_1);
    return !constants.contains("ch/qos/logback/") && !constants.contains("/log4j/");
  }

  /**
   * Whether this class is left alone until a limit is set. Instrumenting these would add to every
   * start.
   */
  public boolean isOnlyForLimits() {
    return edits.get(0).kind() == STOPPING;
  }

  static @Nullable Target named(@Nullable String internalName) {
    Target listed = ALL.get(internalName);
    if (listed != null || internalName == null || !internalName.contains("Appender")) {
      return listed;
    }
    for (String prefix : NOT_OTHER_APPENDERS) {
      if (internalName.startsWith(prefix)) {
        return null;
      }
    }
    return OTHER_APPENDER;
  }

  private static void addLogback() {
    target(
            LOGBACK,
            "LogbackHook",
            DISPATCHING.of("callAppenders("),
            RECONFIGURING.of("addAppender("),
            RECONFIGURING.of("setAdditive("),
            RECONFIGURING.of("detach"))
        .isFor("ch/qos/logback/classic/Logger");
    LOGBACK_OUTPUT.isFor(
        "ch/qos/logback/core/OutputStreamAppender", "ch/qos/logback/core/FileAppender");
  }

  private static void addLog4j2() {
    target(
            LOG4J2,
            "Log4jHook",
            DISPATCHING.of("log(L" + LOG4J + "LogEvent;L"),
            RECONFIGURING.of("addAppender("),
            RECONFIGURING.of("setAdditive("),
            RECONFIGURING.of("removeAppender("))
        .isFor(LOG4J + "config/LoggerConfig", LOG4J + "async/AsyncLoggerConfig");
    target(
            LOG4J2,
            "Log4jCallHook",
            LIMITING_CALL.of(LOG_MESSAGE),
            LIMITING_CALL.of(LOG_WITH_LOCATION))
        .isFor(LOG4J + "Logger", LOG4J + "async/AsyncLogger");
    // With asynchronous loggers only, this is the last that the caller's thread sees of an event.
    target(LOG4J2, "Log4jHook", FILLING_IN.of("setValues("))
        .isFor(LOG4J + "async/RingBufferLogEvent");
    LOG4J_OUTPUT.isFor(
        LOG4J + "appender/AbstractOutputStreamAppender",
        LOG4J + "appender/AbstractWriterAppender",
        LOG4J + "appender/HttpURLConnectionManager",
        LOG4J + "appender/mom/kafka/KafkaAppender");
  }

  private static void addReload4j() {
    target(
            RELOAD4J,
            "Reload4jHook",
            DISPATCHING.of("callAppenders("),
            RECONFIGURING.of("addAppender("),
            RECONFIGURING.of("remove"),
            ENTERING.of("forcedLog("))
        .isFor("org/apache/log4j/Category");
    RELOAD4J_OUTPUT.isFor("org/apache/log4j/WriterAppender");
  }

  private static void addJul() {
    Edit added = RECONFIGURING.of("addHandler(");
    Edit removed = RECONFIGURING.of("removeHandler(");
    target(
            JUL,
            "JulHook",
            DISPATCHING.of(LOG_RECORD),
            added,
            removed,
            RECONFIGURING.of("setUseParentHandlers("))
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
            RECONFIGURING.of("clearHandlers("),
            ENTERING.of(LOG_RECORD))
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

  /** Outside the loggers, these change where events go. They never call their hook. */
  private static void addRouteChanges() {
    target(null, "StopHook", RECONFIGURING.of("buildComponent(Ljava/lang/String;)Lch"))
        .isFor("ch/qos/logback/core/sift/AppenderTracker");
    target(
            null,
            "StopHook",
            RECONFIGURING.of("createAppender(L" + LOG4J + "appender/routing/Route;"))
        .isFor(LOG4J + "appender/routing/RoutingAppender");
    target(null, "StopHook", RECONFIGURING.of("setLevel(")).isFor("java/util/logging/Handler");
  }

  private static void addShutdowns() {
    target(LOGBACK, "StopHook", STOPPING.of("stop(")).isFor("ch/qos/logback/classic/LoggerContext");
    target(LOG4J2, "StopHook", STOPPING.of("stop(J")).isFor(LOG4J + "LoggerContext");
    target(RELOAD4J, "StopHook", STOPPING.of("shutdown(")).isFor("org/apache/log4j/Hierarchy");
    target(JUL, "StopHook", STOPPING.of("run(")).isFor("java/util/logging/LogManager$Cleaner");
  }

  /** The agent takes an event from the first logger that it enters, before any bridge. */
  private static void addOpenTelemetry() {
    target(null, "", STARTING_AGENT.of("premain("), STARTING_AGENT.of("agentmain("))
        .isFor("io/opentelemetry/javaagent/OpenTelemetryAgent");
    target(null, "Log4jEntryHook", ENTERING.of(LOG_MESSAGE), ENTERING.of(LOG_WITH_LOCATION))
        .isFor(
            "org/apache/logging/log4j/spi/AbstractLogger",
            "org/apache/logging/log4j/spi/ExtendedLoggerWrapper",
            "org/apache/logging/log4j/tojul/JULLogger",
            "org/apache/logging/slf4j/SLF4JLogger");
    target(null, "JulHook", ENTERING.of(LOG_RECORD))
        .isFor("org/apache/logging/log4j/jul/ApiLogger");
  }

  private static List<Edit> joined(List<Edit> first, List<Edit> second, List<Edit> third) {
    List<Edit> all = new ArrayList<>(first);
    all.addAll(second);
    all.addAll(third);
    return all;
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

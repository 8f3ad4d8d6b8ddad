package dev.logcensus.agent.weave;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A class to instrument.
 *
 * @param framework null for a bridge, whose events are counted on its far side
 * @param hook the simple name of its hook's class
 * @param member the start of a method's name and descriptor, or a class, for all its methods
 */
public record Target(@Nullable Framework framework, String hook, Place place, String member) {
  /** Where the hook is called. */
  public enum Place {
    /** At the start of the method, with its first argument. */
    ENTRY,
    /** At the end of the method, with its receiver. */
    EXIT,
    /** After each call of the method, with the result. */
    RESULT,
    /** After each call that makes text, with its first argument or else its receiver. */
    FORMATTING
  }

  static final String SLF4J_HANDLER = "org/slf4j/bridge/SLF4JBridgeHandler";
  static final String LOG4J_HANDLER = "org/apache/logging/log4j/jul/Log4jBridgeHandler";

  /** Of String and of MessageFormat. */
  private static final String JDK_FORMAT = "format(Ljava/lang/String;[Ljava/lang/Object;)";

  /** By internal name, which is all that is looked at of any other class. */
  private static final Map<String, Target> ALL = new HashMap<>();

  static {
    add(
        new Target(Framework.LOGBACK, "LogbackHook", Place.ENTRY, "callAppenders("),
        "ch/qos/logback/classic/Logger");
    /* Each Log4j event is filled in at one of these two places, on the caller's thread. Any
     * earlier, its arguments are not text yet, and reading it would run their toString twice. */
    add(
        new Target(Framework.LOG4J2, "Log4jHook", Place.RESULT, "createEvent("),
        "org/apache/logging/log4j/core/config/LoggerConfig");
    add(
        new Target(Framework.LOG4J2, "Log4jHook", Place.EXIT, "setValues("),
        "org/apache/logging/log4j/core/async/RingBufferLogEvent");
    add(
        new Target(Framework.JUL, "JulHook", Place.ENTRY, "log(Ljava/util/logging/LogRecord;)"),
        "java/util/logging/Logger");
    add(
        new Target(Framework.RELOAD4J, "Reload4jHook", Place.ENTRY, "callAppenders("),
        "org/apache/log4j/Category");
    add(
        new Target(
            Framework.JBOSS_LOGMANAGER,
            "JbossHook",
            Place.ENTRY,
            "logRaw(Lorg/jboss/logmanager/ExtLogRecord;)"),
        "org/jboss/logmanager/Logger");
    add(
        new Target(Framework.JUL, "FormatterHook", Place.FORMATTING, JDK_FORMAT),
        "java/util/logging/Formatter");
    add(
        new Target(Framework.JBOSS_LOGMANAGER, "FormatterHook", Place.FORMATTING, JDK_FORMAT),
        "org/jboss/logmanager/ExtFormatter");

    add(bridge("JulBridgeHook", "getMessageI18N("), SLF4J_HANDLER);
    add(bridge("JulBridgeHook", "formatMessage("), LOG4J_HANDLER);
    add(
        bridge("Log4jBridgeHook", "getFormattedMessage()"),
        "org/apache/logging/slf4j/SLF4JLogger",
        "org/apache/logging/log4j/tojul/JULLogger");
    add(
        bridge("Slf4jBridgeHook", "org/slf4j/helpers/MessageFormatter"),
        "org/slf4j/jul/JDK14LoggerAdapter",
        "org/slf4j/reload4j/Reload4jLoggerAdapter",
        "org/slf4j/impl/JDK14LoggerAdapter",
        "org/slf4j/impl/Reload4jLoggerAdapter",
        "org/slf4j/impl/Log4jLoggerAdapter",
        "org/slf4j/impl/Slf4jLogger");
    add(
        bridge("BridgeHook", JDK_FORMAT),
        "org/slf4j/jdk/platform/logging/SLF4JPlatformLogger",
        "org/jboss/logging/Slf4jLocationAwareLogger",
        "org/jboss/logging/Slf4jLogger",
        "org/jboss/logging/Log4jLogger",
        "org/jboss/logging/JDKLogger");
  }

  public static @Nullable Target of(Class<?> type) {
    return named(type.getName().replace('.', '/'));
  }

  static @Nullable Target named(@Nullable String internalName) {
    return ALL.get(internalName);
  }

  private static Target bridge(String hook, String member) {
    return new Target(null, hook, Place.FORMATTING, member);
  }

  private static void add(Target target, String... classes) {
    for (String name : classes) {
      ALL.put(name, target);
    }
  }
}

package dev.logcensus.internal.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether OpenTelemetry's agent exports this JVM's logs, and what it puts into a record.
 * That agent is no appender: it takes each event as it enters a logging framework.
 */
public final class OpenTelemetryAgent {
  /** The name of its destination. */
  public static final String NAME = "otlp";

  /** Where the agent keeps its copy of the API, on the boot class path. */
  public static final String API = "io.opentelemetry.javaagent.shaded.io.opentelemetry.api.";

  /** The agent's settings, by names with dots. Null unless it exports logs. */
  private static volatile @Nullable Map<String, String> settings;

  /** The agent's instrumentations, each of which can be turned off by its name. */
  public enum Instrumentation {
    LOGBACK("logback-appender"),
    /** For Log4j 2 and reload4j alike. */
    LOG4J("log4j-appender"),
    JUL("java-util-logging"),
    JBOSS_LOGMANAGER("jboss-logmanager-appender");

    private final String settingName;

    Instrumentation(String settingName) {
      this.settingName = settingName;
    }
  }

  /** A bit for each instrumentation whose events are exported. */
  private static volatile int exported;

  private OpenTelemetryAgent() {}

  /** Looks for the agent. To be called at the start, and when the agent may have started since. */
  public static void look() {
    try {
      if (settings == null && hasLogExporter()) {
        settings = readSettings();
        String byDefault = setting("common", "default-enabled");
        int enabled = 0;
        for (Instrumentation each : Instrumentation.values()) {
          String own = setting(each.settingName, "enabled");
          boolean isOff = (own.isEmpty() ? byDefault : own).equalsIgnoreCase("false");
          enabled |= isOff ? 0 : 1 << each.ordinal();
        }
        exported = enabled;
      }
    } catch (ReflectiveOperationException | SecurityException absent) {
      // Nearly every JVM runs without it.
    }
  }

  /** Whether it exports the events of a framework. */
  public static boolean exports(Instrumentation framework) {
    return (exported & 1 << framework.ordinal()) != 0;
  }

  public static boolean exportsAny() {
    return exported != 0;
  }

  /** Returns what the agent's records of a framework hold beside the message. */
  public static Envelope envelopeOf(Instrumentation framework) {
    String instrumentation = framework.settingName;
    Predicate<String> pairs = keys(instrumentation, "key-value-pair-attributes");
    return Envelope.ofOtlp(
        Boolean.parseBoolean(setting(instrumentation, "experimental-log-attributes")) ? 2 : 0,
        Boolean.parseBoolean(setting(instrumentation, "experimental.capture-code-attributes")),
        keys(instrumentation, "mdc-attributes"),
        pairs != null
            ? pairs
            : matching(setting("common", "logging.structured-attributes.included")));
  }

  /** The public getter would fix the API to one that does nothing, if the agent is yet to start. */
  private static boolean hasLogExporter() throws ReflectiveOperationException {
    Field field = api("GlobalOpenTelemetry").getDeclaredField("globalOpenTelemetry");
    Object openTelemetry = field.trySetAccessible() ? field.get(null) : null;
    if (openTelemetry == null) {
      return false;
    }
    Object provider = api("OpenTelemetry").getMethod("getLogsBridge").invoke(openTelemetry);
    Object logger =
        api("logs.LoggerProvider").getMethod("get", String.class).invoke(provider, "logcensus");
    // Without an exporter, the SDK hands out the API's logger that does nothing.
    return !logger.getClass().getName().startsWith(API);
  }

  private static Class<?> api(String name) throws ClassNotFoundException {
    return Class.forName(API.concat(name), false, ClassLoader.getPlatformClassLoader());
  }

  /** As in the agent, system properties come before the environment, and that before its file. */
  private static Map<String, String> readSettings() {
    Map<String, String> all = new HashMap<>();
    putAll(System.getProperties(), all);
    putAll(System.getenv(), all);
    String file = all.remove("otel.javaagent.configuration.file");
    if (file != null) {
      try (Reader reader = Files.newBufferedReader(Path.of(file), UTF_8)) {
        Properties properties = new Properties();
        properties.load(reader);
        putAll(properties, all);
      } catch (IOException | IllegalArgumentException unreadable) {
        // The agent has reported this, and runs without the file too.
      }
    }
    return all;
  }

  /** Leaves out the exporter's settings, which may hold its credentials. */
  private static void putAll(Map<?, ?> from, Map<String, String> all) {
    from.forEach(
        (name, value) -> {
          String key = withDots(name.toString());
          if (key.startsWith("otel.instrumentation.") || key.startsWith("otel.javaagent.")) {
            all.putIfAbsent(key, value.toString().strip());
          }
        });
  }

  /** Reads a choice of keys, which has an older and a newer name. */
  private static @Nullable Predicate<String> keys(String instrumentation, String choice) {
    String newer = setting(instrumentation, "experimental." + choice + ".included");
    String older = setting(instrumentation, "experimental.capture-" + choice);
    return matching(
        !newer.isEmpty() ? newer : older.equals("true") ? "*" : older.equals("false") ? "" : older);
  }

  /** Takes names with commas between them, each of which may end in a star. */
  private static @Nullable Predicate<String> matching(String list) {
    List<String> names = Arrays.stream(list.split(",", -1)).map(String::strip).toList();
    return list.isEmpty()
        ? null
        : key -> {
          for (String name : names) {
            if (name.endsWith("*")
                ? key.regionMatches(0, name, 0, name.length() - 1)
                : key.equals(name)) {
              return true;
            }
          }
          return false;
        };
  }

  private static String setting(String instrumentation, String name) {
    Map<String, String> known = settings;
    return known == null ? "" : known.getOrDefault(keyOf(instrumentation, name), "");
  }

  private static String keyOf(String instrumentation, String name) {
    return withDots(String.join(".", "otel.instrumentation", instrumentation, name));
  }

  private static String withDots(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
  }
}

package dev.logcensus.internal.code;

import dev.logcensus.internal.statement.Level;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises logging frameworks, facades and logging methods by the names of classes and methods.
 */
final class LoggingNames {
  private static final List<String> PLATFORM =
      List.of(
          "java/",
          "jdk/internal/reflect/",
          "jdk/proxy",
          "sun/reflect/",
          "scala/",
          "kotlin/",
          "groovy/",
          "org/codehaus/groovy/");

  /** These hand a message on through event objects, where its flow cannot be followed. */
  private static final List<String> FRAMEWORKS =
      List.of(
          "ch/qos/logback/",
          "com/google/common/flogger/",
          "io/github/oshai/kotlinlogging/",
          "java/lang/System$Logger",
          "java/util/logging/",
          "jdk/internal/logger/",
          "org/apache/commons/logging/",
          "org/apache/juli/logging/",
          "org/apache/log4j/",
          "org/apache/logging/",
          "org/jboss/logging/",
          "org/jboss/logmanager/",
          "org/slf4j/",
          "sun/util/logging/");

  /**
   * Compilers add to a name, as in {@code info$}, {@code info$default} or {@code lambda$info$0}.
   */
  private static final Pattern LOGGING_METHOD =
      Pattern.compile(
          "(?i)(?:\\$anonfun\\$|lambda\\$|_)?(?:log|do|safe)?"
              + "(trace|debug|info|warn(?:ing)?|error|fatal|severe|fine(?:r|st)?|notice|log)"
              + "(?:[fvp]|rb|\\d|Log|Message|Msg|If\\w*|With\\w*)?(?:\\$.*)?");

  private LoggingNames() {}

  static String internal(String className) {
    return className.replace('.', '/');
  }

  /**
   * Whether the class is in the core of the JDK or of a language's library, which has no statements
   * and is never read.
   */
  static boolean isPlatform(String type) {
    return startsWithAny(type, PLATFORM);
  }

  static boolean isFramework(String type) {
    return startsWithAny(type, FRAMEWORKS);
  }

  /** Whether JBoss Logging or Artemis generated the class from annotated methods. */
  static boolean isGeneratedLogger(String type) {
    return type.endsWith("_$logger") || type.endsWith("Logger_impl");
  }

  static boolean looksLikeLogger(String type) {
    return type.indexOf("Log", type.lastIndexOf('/') + 1) >= 0;
  }

  /** Whether the name is like {@code warn}, {@code logInfo}, {@code debugf} or {@code log}. */
  static boolean isLoggingMethod(String name) {
    return LOGGING_METHOD.matcher(name).matches();
  }

  /** False if the method's name is that of a clearly different level. */
  static boolean mayLogAt(String method, Level level) {
    Matcher name = LOGGING_METHOD.matcher(method);
    // Bridges disagree on where TRACE ends and DEBUG begins.
    return !name.matches()
        || Level.parse(name.group(1))
            .map(
                named ->
                    named == level || !(named.isAtLeast(Level.INFO) || level.isAtLeast(Level.INFO)))
            .orElse(true);
  }

  private static boolean startsWithAny(String type, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (type.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}

package dev.logcensus.programs;

import dev.logcensus.programs.truth.RecordedEvent;
import dev.logcensus.programs.truth.RecordedEvent.Frame;
import java.util.regex.Pattern;

/**
 * Finds the line that really logged a recorded event: the first frame outside the logging
 * frameworks and the facades that are listed here. The census itself has no such list. The system
 * property {@code truth.facades} adds those of another program, as a regular expression for class
 * and method.
 */
public final class TrueSites {
  private static final Pattern LOGGING =
      Pattern.compile(
          String.join(
              "|",
              System.getProperty("truth.facades", ""),
              "(java|scala|jdk\\.internal\\.(logger|reflect)|sun\\.util\\.logging)\\..*",
              "(ch\\.qos\\.logback|org\\.slf4j|org\\.jboss\\.logging)\\..*",
              "org\\.apache\\.(log4j|logging|commons\\.logging|juli\\.logging)\\..*",
              ".*_\\$logger\\..*",
              "io\\.netty\\.util\\.internal\\.logging\\.\\w+Logger\\..*",
              "org\\.eclipse\\.jetty\\.util\\.log\\.\\w+(Log|Logger)\\..*",
              "org\\.apache\\.catalina\\.core\\.ApplicationContext(Facade)?\\.log",
              "org\\.apache\\.kafka\\.common\\.utils\\.LogContext.*",
              "kafka\\.utils\\.Logging\\..*",
              // Scala copies a trait's methods into every class that has the trait.
              "kafka\\..*\\.(trace|debug|info|warn|error|fatal)",
              "org\\.apache\\.hadoop\\..*\\.(logAuditMessage|logDeprecation)",
              "org\\.apache\\.hadoop\\.util\\.LogAdapter\\..*",
              "org\\.springframework\\.core\\.log\\..*"));

  private TrueSites() {}

  /** In the form {@code com.shop.Cart.add:42}. */
  public static String of(RecordedEvent event) {
    for (Frame frame : event.stack()) {
      if (!LOGGING.matcher(frame.className() + "." + frame.method()).matches()) {
        return name(frame.className(), frame.method(), frame.line());
      }
    }
    return "";
  }

  public static String name(String className, String method, int line) {
    return className + "." + method + ":" + Math.max(0, line);
  }

  /** The same form for a source as reports print it: {@code com.shop.Cart.add(Cart.java:42)}. */
  public static String name(String source) {
    return source.replaceFirst("\\(.*:(\\d+)\\)$", ":$1").replaceFirst("\\(.*\\)$", ":0");
  }
}

package dev.logcensus.internal.appender;

import org.jspecify.annotations.Nullable;

/**
 * The logcensus settings from the application's own configuration, such as Spring Boot's
 * properties. They apply to every appender that starts afterwards.
 *
 * @param enabled false if appenders are to count nothing
 * @param rules the rules file of an appender that names none
 */
public record HostSettings(boolean enabled, @Nullable String rules) {
  public static final HostSettings DEFAULT = new HostSettings(true, null);

  private static volatile HostSettings current = DEFAULT;

  public static HostSettings current() {
    return current;
  }

  public static void use(HostSettings settings) {
    current = settings;
  }
}

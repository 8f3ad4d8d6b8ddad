package dev.logcensus.hosts.boot;

final class Steps {
  private Steps() {}

  /** Starts the framework, and so the appender. */
  static void log() {
    if (Boolean.getBoolean("app.log4j")) {
      org.apache.logging.log4j.LogManager.getLogger("boot").info("Starting");
    } else {
      org.slf4j.LoggerFactory.getLogger("boot").info("Starting");
    }
  }
}

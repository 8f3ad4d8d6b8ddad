package com.shop.exact;

import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A logging framework, set up with the census as its only appender. */
interface LoggingFramework {
  /** Makes a parameterised call of the line. */
  void log(LogCall line);

  /** Ends the program with its usage unless it has a framework's name and so many arguments. */
  static LoggingFramework of(String[] args, int count, String usage) {
    String name = args.length == count ? args[0] : "";
    if (!name.equals("logback") && !name.equals("log4j2")) {
      System.err.println("Usage: " + usage);
      System.exit(2);
    }
    System.setProperty("logback.configurationFile", "exact/logback.xml");
    System.setProperty("log4j2.configurationFile", "exact/log4j2.xml");
    return name.equals("logback")
        ? LoggingFramework::throughLogback
        : LoggingFramework::throughLog4j;
  }

  private static void throughLogback(LogCall line) {
    LoggerFactory.getLogger(line.logger())
        .atLevel(Level.valueOf(line.level()))
        .log(line.format(), line.arguments().toArray());
  }

  private static void throughLog4j(LogCall line) {
    LogManager.getLogger(line.logger())
        .log(
            org.apache.logging.log4j.Level.valueOf(line.level()),
            line.format(),
            line.arguments().toArray());
  }
}

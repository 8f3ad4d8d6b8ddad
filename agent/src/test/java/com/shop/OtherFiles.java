package com.shop;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.apache.log4j.Category;
import org.apache.log4j.FileAppender;
import org.apache.log4j.PatternLayout;

/**
 * Writes a file each with java.util.logging and reload4j, whose thresholds refuse some events.
 * Neither file is in UTF-8.
 */
public record OtherFiles(String folder) implements Callable<Object> {
  @Override
  public Object call() throws IOException {
    FileHandler handler = new FileHandler(folder + "/jul.log");
    handler.setEncoding("ISO-8859-1");
    handler.setFormatter(new SimpleFormatter());
    handler.setLevel(Level.WARNING);
    Logger jul = Logger.getLogger("jul");
    jul.setUseParentHandlers(false);
    jul.addHandler(handler);

    FileAppender appender = new FileAppender();
    appender.setLayout(new PatternLayout("%d %p %c %m%n"));
    appender.setEncoding("UTF-16LE");
    appender.setFile(folder + "/reload4j.log");
    appender.activateOptions();
    appender.setThreshold(org.apache.log4j.Level.WARN);
    Category reload4j = org.apache.log4j.Logger.getLogger("reload4j");
    reload4j.setAdditivity(false);
    reload4j.addAppender(appender);

    for (int i = 0; i < 100; i++) {
      jul.log(Level.WARNING, "Größe {0}", List.of(i));
      jul.log(Level.SEVERE, "Failed", new IOException("broken"));
      jul.info("Refused");
      reload4j.warn("Size " + i);
      reload4j.error("Failed", new IOException("broken"));
      reload4j.info("Refused");
    }
    handler.close();
    return "done";
  }
}

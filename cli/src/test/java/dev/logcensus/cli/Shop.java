package dev.logcensus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The application that the tests look into. It obeys the lines of its standard input. */
public final class Shop {
  static final String HOSTILE = "=cmd|'/c calc'!A1 \033]0;owned\007 @|red 支払い|@\n{}";

  private static final List<byte[]> HELD = new ArrayList<>();

  private Shop() {}

  public static void main(String[] secretArguments) throws Exception {
    root().detachAndStopAllAppenders();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      switch (line) {
        case "appender" -> addAppender();
        case "console" -> addConsole();
        case "wordless" -> LoggerFactory.getLogger("com.shop.Sql").info("{}", List.of(1));
        case "burst" -> burst();
        case "steady" -> {
          var unused =
              Executors.newSingleThreadScheduledExecutor()
                  .scheduleAtFixedRate(Shop::burst, 0, 50, TimeUnit.MILLISECONDS);
        }
        case "hold" -> hold();
        case "mbeans" -> ManagementFactory.getPlatformMBeanServer();
        case "second" -> deploySecondCopy();
        default -> {
          if (line.startsWith("memory ")) {
            printMemory(line.substring("memory ".length()));
          }
        }
      }
      System.out.println("done " + line);
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  public static void addAppender() throws ReflectiveOperationException {
    root().detachAndStopAllAppenders();
    Appender appender =
        Class.forName("dev.logcensus.logback.CensusAppender")
            .asSubclass(Appender.class)
            .getConstructor()
            .newInstance();
    appender.setContext(root().getLoggerContext());
    appender.start();
    root().addAppender(appender);
  }

  private static void addConsole() {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(root().getLoggerContext());
    encoder.setPattern("%level %replace(%msg){'card \\d+', 'card ***'}%n");
    encoder.start();
    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(root().getLoggerContext());
    console.setEncoder(encoder);
    console.start();
    root().addAppender(console);
  }

  /** 128 events, of weight 700 + 200 + 100 + 1. */
  public static void burst() {
    for (int i = 0; i < 7; i++) {
      LoggerFactory.getLogger("com.shop.payments.gateway.CardGateway")
          .error("Charging card {} for order {} failed", i, i, new SocketTimeoutException());
    }
    for (int i = 0; i < 20; i++) {
      LoggerFactory.getLogger("com.shop.payments.Retry").warn("Retrying {} in {} ms", i, 50);
    }
    for (int i = 0; i < 100; i++) {
      LoggerFactory.getLogger("com.shop.catalog.Cache").info("Cache miss for product {}", i);
    }
    LoggerFactory.getLogger("com.shop.catalog.Cache").info(HOSTILE, 1);
  }

  /** Keeps 30 MB alive. */
  private static void hold() {
    while (HELD.size() < 3000) {
      HELD.add(new byte[10_500]);
    }
    System.gc();
  }

  /** Prints the committed metaspace and the live heap, in bytes. */
  private static void printMemory(String moment) {
    System.gc();
    long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals("Metaspace")) {
        System.out.println("used " + moment + " " + pool.getUsage().getCommitted() + " " + heap);
      }
    }
  }

  /** As a second web application with its own copy of every jar. */
  private static void deploySecondCopy() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(":", -1)) {
      jars.add(Path.of(entry).toUri().toURL());
    }
    Class<?> copy =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
            .loadClass(Shop.class.getName());
    copy.getMethod("addAppender").invoke(null);
    copy.getMethod("burst").invoke(null);
  }

  private static ch.qos.logback.classic.Logger root() {
    return ((LoggerContext) LoggerFactory.getILoggerFactory()).getLogger(Logger.ROOT_LOGGER_NAME);
  }
}

package com.shop;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.MarkerManager;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.LoggerContext;
import org.slf4j.LoggerFactory;
import org.slf4j.MarkerFactory;

/**
 * Serves requests on two threads while a bank is down, and logs them to a file in any framework.
 * Each event begins with a line of level, logger, marker, request, calling method and message.
 */
public abstract class Outage implements Callable<Object> {
  public static final int REQUESTS = 400;

  /** Of so many payments, one fails for a second cause. */
  public static final int RARE = 50;

  final Path file;

  Outage(String file) {
    this.file = Path.of(file);
  }

  abstract void configure() throws Exception;

  abstract void begin(String request);

  abstract void info(String text);

  abstract void warn(String text);

  /** Logs a format string with the number as its argument, where the framework has those. */
  abstract void pay(int number, Throwable thrown);

  abstract void retry(String text, Throwable thrown);

  @Override
  public final Object call() throws Exception {
    configure();
    Thread other = new Thread(() -> serve(1));
    other.start();
    serve(0);
    other.join();
    warn("Closed");
    while (!Files.readString(file).contains("Closed")) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
    return "done";
  }

  private void serve(int first) {
    for (int number = first; number < REQUESTS; number += 2) {
      begin("r" + number);
      info("Began a request");
      Exception cause = number % RARE == RARE - 1 ? timeOut() : refuse();
      retry("Attempt " + number + " failed", cause);
      pay(number, new IllegalStateException("No money on card 4111", cause));
      warn("Slow request");
      info("Ended request " + number + " in time");
    }
  }

  private static Exception refuse() {
    return new ConnectException("Refused for card 4111");
  }

  private static Exception timeOut() {
    return new SocketTimeoutException("Late for card 4111");
  }

  public static final class Logback extends Outage {
    private final org.slf4j.Logger web = LoggerFactory.getLogger("web");
    private final org.slf4j.Logger bank = LoggerFactory.getLogger("bank");

    public Logback(String file) {
      super(file);
    }

    @Override
    void configure() throws Exception {
      var context = (ch.qos.logback.classic.LoggerContext) LoggerFactory.getILoggerFactory();
      context.reset();
      Configs.Logback.use(
          context,
          """
          <appender name='file' class='ch.qos.logback.core.FileAppender'><file>%s</file>
          <encoder><pattern>%%p %%c [%%marker] [%%X{traceId}] %%M %%m%%n</pattern></encoder></appender>
          <appender name='async' class='ch.qos.logback.classic.AsyncAppender'>
          <includeCallerData>true</includeCallerData><discardingThreshold>0</discardingThreshold>
          <appender-ref ref='file'/></appender>
          <root><appender-ref ref='%s'/></root>"""
              .formatted(file, Boolean.getBoolean("shop.async") ? "async" : "file"));
    }

    @Override
    void begin(String request) {
      org.slf4j.MDC.put("traceId", request);
    }

    @Override
    void info(String text) {
      web.info(text);
    }

    @Override
    void warn(String text) {
      web.warn(text);
    }

    @Override
    void pay(int number, Throwable thrown) {
      bank.error(MarkerFactory.getMarker("PAGE"), "Payment {} failed", number, thrown);
    }

    @Override
    void retry(String text, Throwable thrown) {
      bank.warn(text, thrown);
    }
  }

  public static final class Log4j2 extends Outage {
    private final org.apache.logging.log4j.Logger web = LogManager.getLogger("web");
    private final org.apache.logging.log4j.Logger bank = LogManager.getLogger("bank");

    public Log4j2(String file) {
      super(file);
    }

    @Override
    void configure() throws IOException {
      boolean isAsync = Boolean.getBoolean("shop.async");
      String loggers =
          Stream.of("web", "bank")
              .map(
                  name ->
                      "<%s name='%s' includeLocation='true' additivity='false'><AppenderRef ref='file'/></%1$s>"
                          .formatted(isAsync ? "AsyncLogger" : "Logger", name))
              .collect(Collectors.joining());
      Configs.Log4j.use(
          (LoggerContext) LogManager.getContext(false),
          "<File name='file' fileName='%s'><PatternLayout pattern='%%p %%c [%%marker] [%%X{traceId}] %%M %%m%%n'/></File>"
              .formatted(file),
          "Root",
          "",
          loggers);
    }

    @Override
    void begin(String request) {
      ThreadContext.put("traceId", request);
    }

    @Override
    void info(String text) {
      web.info(text);
    }

    @Override
    void warn(String text) {
      web.warn(text);
    }

    @Override
    void pay(int number, Throwable thrown) {
      bank.error(MarkerManager.getMarker("PAGE"), "Payment {} failed", number, thrown);
    }

    @Override
    void retry(String text, Throwable thrown) {
      bank.atWarn().withThrowable(thrown).withLocation().log(text);
    }
  }

  public static final class Reload4j extends Outage {
    private final org.apache.log4j.Logger web = org.apache.log4j.Logger.getLogger("web");
    private final org.apache.log4j.Logger bank = org.apache.log4j.Logger.getLogger("bank");

    public Reload4j(String file) {
      super(file);
    }

    @Override
    void configure() throws IOException {
      var root = org.apache.log4j.Logger.getRootLogger();
      root.removeAllAppenders();
      var layout = new org.apache.log4j.PatternLayout("%p %c [PAGE] [%X{traceId}] %M %m%n");
      root.addAppender(new org.apache.log4j.FileAppender(layout, file.toString()));
    }

    @Override
    void begin(String request) {
      org.apache.log4j.MDC.put("traceId", request);
    }

    @Override
    void info(String text) {
      web.info(text);
    }

    @Override
    void warn(String text) {
      web.warn(text);
    }

    @Override
    void pay(int number, Throwable thrown) {
      bank.error("Payment " + number + " failed", thrown);
    }

    @Override
    void retry(String text, Throwable thrown) {
      bank.warn(text, thrown);
    }
  }

  /** It has no MDC, so no event has the key of a sample. */
  public static class Jul extends Outage {
    private final Logger web = Logger.getLogger("web");
    private final Logger bank = Logger.getLogger("bank");
    private final ThreadLocal<String> request = new ThreadLocal<>();

    public Jul(String file) {
      super(file);
    }

    @Override
    void configure() throws IOException {
      Logger root = Logger.getLogger("");
      Stream.of(root.getHandlers()).forEach(root::removeHandler);
      FileHandler handler = new FileHandler(file.toString());
      handler.setFormatter(
          new Formatter() {
            @Override
            public String format(LogRecord event) {
              StringWriter trace = new StringWriter();
              if (event.getThrown() != null) {
                event.getThrown().printStackTrace(new PrintWriter(trace));
              }
              String level =
                  event.getLevel().getName().replace("SEVERE", "ERROR").replace("ING", "");
              return "%s %s [PAGE] [%s] %s %s%n%s"
                  .formatted(
                      level,
                      event.getLoggerName(),
                      request.get(),
                      event.getSourceMethodName(),
                      formatMessage(event),
                      trace);
            }
          });
      root.addHandler(handler);
    }

    @Override
    void begin(String id) {
      request.set(id);
    }

    @Override
    void info(String text) {
      web.info(text);
    }

    @Override
    void warn(String text) {
      web.warning(text);
    }

    @Override
    void pay(int number, Throwable thrown) {
      bank.log(Level.SEVERE, "Payment " + number + " failed", thrown);
    }

    @Override
    void retry(String text, Throwable thrown) {
      bank.log(Level.WARNING, text, thrown);
    }
  }

  public static final class Jboss extends Jul {
    public Jboss(String file) {
      super(file);
    }

    @Override
    void begin(String id) {
      super.begin(id);
      org.jboss.logmanager.MDC.put("traceId", id);
    }
  }
}

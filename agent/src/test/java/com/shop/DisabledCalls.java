package com.shop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.message.SimpleMessage;
import org.slf4j.LoggerFactory;

/**
 * Makes fluent calls at level INFO, with suppliers that fail if the call is at DEBUG. Returns how
 * often the suppliers ran, and what was written.
 */
public abstract class DisabledCalls implements Callable<Object> {
  final Path folder;
  private int disabled;
  private int enabled;

  DisabledCalls(String folder) {
    this.folder = Path.of(folder);
  }

  final String fail() {
    disabled++;
    throw new IllegalStateException("only safe while debugging");
  }

  final String next() {
    return "order " + ++enabled;
  }

  final String outcome(Path file, List<Runnable> calls, Runnable last) throws IOException {
    disabled = 0;
    enabled = 0;
    int thrown = 0;
    for (int turn = 0; turn < 3; turn++) {
      for (Runnable call : calls) {
        try {
          call.run();
        } catch (IllegalStateException fromSupplier) {
          thrown++;
        }
      }
    }
    last.run();
    while (!Files.readString(file).contains("Done")) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(5));
    }
    return "%s: %d disabled ran, %d threw, %d enabled ran, %s"
        .formatted(file.getFileName(), disabled, thrown, enabled, Files.readAllLines(file));
  }

  public static final class Log4j extends DisabledCalls {
    public Log4j(String folder) {
      super(folder);
    }

    @Override
    public Object call() throws IOException {
      LoggerContext context = (LoggerContext) LogManager.getContext(false);
      boolean isAllAsync = context.getClass().getSimpleName().startsWith("Async");
      List<String> outcomes = new ArrayList<>();
      for (String root : isAllAsync ? List.of("Root") : List.of("Root", "AsyncRoot")) {
        Path file = folder.resolve(isAllAsync ? "AllAsync" : root);
        String appender =
            "<File name='file' fileName='%s'><PatternLayout pattern='%%m%%n'/></File>"
                .formatted(file);
        Configs.Log4j.use(context, appender, root, "<AppenderRef ref='file'/>", "");
        Logger log = context.getLogger("lazy");
        List<Runnable> calls =
            List.of(
                () -> log.atDebug().log("{}", () -> fail()),
                () -> log.atDebug().log(() -> new SimpleMessage(fail())),
                () -> log.debug("{}", () -> fail()),
                () -> log.atInfo().log("Sent {}", () -> next()));
        outcomes.add(outcome(file, calls, () -> log.info("Done")));
      }
      return outcomes;
    }
  }

  public static final class Logback extends DisabledCalls {
    public Logback(String folder) {
      super(folder);
    }

    @Override
    public Object call() throws Exception {
      var context = (ch.qos.logback.classic.LoggerContext) LoggerFactory.getILoggerFactory();
      Path file = folder.resolve("Logback");
      context.reset();
      Configs.Logback.use(
          context,
          """
          <appender name='file' class='ch.qos.logback.core.FileAppender'><file>%s</file>
          <encoder><pattern>%%m%%n</pattern></encoder></appender>
          <root><appender-ref ref='file'/></root>"""
              .formatted(file));
      org.slf4j.Logger log = context.getLogger("lazy");
      List<Runnable> calls =
          List.of(
              () -> log.atDebug().addArgument(() -> fail()).log("{}"),
              () -> log.atDebug().addKeyValue("key", () -> fail()).log("Pair"),
              () -> log.atDebug().log(() -> fail()),
              () -> log.atInfo().addArgument(() -> next()).log("Sent {}"));
      return List.of(outcome(file, calls, () -> log.info("Done")));
    }
  }
}

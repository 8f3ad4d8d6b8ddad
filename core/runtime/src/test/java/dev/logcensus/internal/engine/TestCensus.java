package dev.logcensus.internal.engine;

import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.testkit.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An engine with no thread and no framework, whose time the test moves. */
public final class TestCensus {
  /** An event of no framework. */
  public record Event(String message, Throwable thrown, Map<String, String> context) {}

  public static final EventDetails<Event> DETAILS =
      new EventDetails<>() {
        @Override
        public String format(Event event) {
          return event.message;
        }

        @Override
        public boolean hasArguments(Event event) {
          return event.message.contains("{}");
        }

        /** So that any interned text is a literal, wherever the test has it from. */
        @Override
        public boolean isFromBundle(Event event) {
          return true;
        }

        @Override
        public Throwable attached(Event event) {
          return event.thrown;
        }

        @Override
        public String context(Event event, String key) {
          return event.context.get(key);
        }
      };

  private final ThreadLocal<long[]> writes = ThreadLocal.withInitial(Writes::create);

  public final FakeTicker ticker = new FakeTicker();
  public final Engine engine = new Engine(ticker, () -> {});

  /** Writes the rules file and follows it. */
  public TestCensus rules(Path folder, String yaml) {
    try {
      Path file = Files.writeString(folder.resolve("logcensus.yaml"), yaml);
      engine.watch(RulesSource.locate(file.toString(), null));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A literal if {@code text} is a constant, else built text. */
  public void log(String logger, Level level, String text) {
    log(logger, level, new Event(text, null, Map.of()));
  }

  public void log(String logger, Level level, String text, int times) {
    Event event = new Event(text, null, Map.of());
    for (int i = 0; i < times; i++) {
      log(logger, level, event);
    }
  }

  public void log(String logger, Level level, Event event) {
    long bytes = TextSize.utf8(event.message) + (event.thrown == null ? 0 : 1000);
    Writes.clear(writes.get());
    Writes.add(writes.get(), engine.capture().destinations().nowhere, bytes, 0);
    engine.capture().count(logger, level, event.message, writes.get(), event, DETAILS);
  }

  /** Lets time pass, with the work that the census's thread would do in it. */
  public void pass(long millis) {
    for (long left = millis; left > 0; left -= Engine.POLL_MILLIS) {
      ticker.advance(Math.min(left, Engine.POLL_MILLIS));
      engine.work();
    }
  }

  public Report report(Window window, Order by) {
    return Report.of(window.label(), engine.read(window), Query.top(by, Integer.MAX_VALUE));
  }

  /** All rows since the start, by weight. */
  public List<Row> rows() {
    return report(Window.ALL, Order.WEIGHT).rows();
  }

  /** A word of letters alone that no other number has, and that masking leaves alone. */
  public static String word(int number) {
    return Words.of(number);
  }
}

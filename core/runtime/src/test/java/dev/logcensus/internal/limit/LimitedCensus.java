package dev.logcensus.internal.limit;

import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A census whose events are put to its limits first, as a framework's hooks do. */
abstract class LimitedCensus {
  final TestCensus census = new TestCensus();
  final StatementControl control = census.engine.control();
  final Limiter limiter = census.engine.limiter();
  final BlockingQueue<String> notices = new LinkedBlockingQueue<>();
  final AtomicLong wholeTraces = new AtomicLong();

  int log(String logger, Level level, String format, int times) {
    return log(logger, level, new Event(format, null, Map.of()), times);
  }

  /** Returns how many of the events were written. */
  int log(String logger, Level level, Event event, int times) {
    int written = 0;
    for (int i = 0; i < times; i++) {
      Verdict verdict =
          census.engine.capture().ask(logger, level, event.message(), event, TestCensus.DETAILS);
      if (verdict.needsLog()) {
        verdict.useLog(
            line -> {
              census.log(logger, level, line);
              notices.add(line);
            });
      }
      if (!verdict.isSuppressed()) {
        boolean isWhole = verdict.note() == null;
        census.log(
            logger,
            level,
            isWhole ? event : new Event(event.message(), verdict.note(), event.context()));
        wholeTraces.addAndGet(isWhole && event.thrown() != null ? 1 : 0);
        written++;
      }
    }
    return written;
  }

  String nextNotice() throws InterruptedException {
    return notices.poll(1, TimeUnit.MINUTES);
  }

  Summary all() {
    return census.engine.read(Window.ALL).summary();
  }
}

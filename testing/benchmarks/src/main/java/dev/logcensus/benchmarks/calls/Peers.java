package dev.logcensus.benchmarks.calls;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.SleepingWaitStrategy;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import com.lmax.disruptor.util.DaemonThreadFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.datasketches.frequencies.ItemsSketch;
import org.apache.datasketches.hll.HllSketch;
import org.jspecify.annotations.Nullable;

/**
 * Alternative ways to count log events by statement, as Logback appenders, for comparison with
 * logcensus.
 */
final class Peers {
  static final String USER_KEY = "userId";

  private record StatementKey(String logger, Level level, String text, @Nullable String exception) {
    static StatementKey of(ILoggingEvent event) {
      IThrowableProxy thrown = event.getThrowableProxy();
      return new StatementKey(
          event.getLoggerName(),
          event.getLevel(),
          event.getMessage(),
          thrown == null ? null : thrown.getClassName());
    }
  }

  private static final class Sketches {
    private final ItemsSketch<StatementKey> frequent = new ItemsSketch<>(4096);
    private final HllSketch distinct = new HllSketch(12);
    private final Map<StatementKey, HllSketch> users = new HashMap<>();

    void add(StatementKey key, @Nullable String user) {
      frequent.update(key, key.level.isGreaterOrEqual(Level.WARN) ? 10 : 1);
      distinct.update(key.hashCode());
      if (user != null) {
        users.computeIfAbsent(key, absent -> new HllSketch(12)).update(user);
      }
    }
  }

  private static final class RingSlot {
    StatementKey key = new StatementKey("", Level.OFF, "", null);
    @Nullable String user;
  }

  private Peers() {}

  /** The control. */
  static Appender<ILoggingEvent> empty() {
    return unguarded(event -> {});
  }

  /** The idiom that ConcurrentHashMap's documentation gives, in an ordinary appender. */
  static Appender<ILoggingEvent> map() {
    Map<StatementKey, LongAdder> counts = new ConcurrentHashMap<>();
    return new UnsynchronizedAppenderBase<>() {
      @Override
      protected void append(ILoggingEvent event) {
        counts.computeIfAbsent(StatementKey.of(event), absent -> new LongAdder()).increment();
      }
    };
  }

  /**
   * Like {@link #map}, but with no re-entry guard, no filters, and no lock where two keys share a
   * bin.
   */
  static Appender<ILoggingEvent> tunedMap() {
    Map<StatementKey, LongAdder> counts = new ConcurrentHashMap<>();
    return unguarded(
        event -> {
          StatementKey key = StatementKey.of(event);
          LongAdder count = counts.get(key);
          (count != null ? count : counts.computeIfAbsent(key, absent -> new LongAdder()))
              .increment();
        });
  }

  static Appender<ILoggingEvent> sketches() {
    Sketches sketches = new Sketches();
    return new AppenderBase<>() {
      @Override
      protected void append(ILoggingEvent event) {
        sketches.add(StatementKey.of(event), null);
      }
    };
  }

  static Appender<ILoggingEvent> sketchesBehindDisruptor(boolean withUsers) {
    Sketches sketches = new Sketches();
    Disruptor<RingSlot> disruptor =
        new Disruptor<>(
            RingSlot::new,
            1 << 16,
            DaemonThreadFactory.INSTANCE,
            ProducerType.MULTI,
            new SleepingWaitStrategy());
    disruptor.handleEventsWith((slot, sequence, last) -> sketches.add(slot.key, slot.user));
    RingBuffer<RingSlot> ring = disruptor.start();
    return unguarded(
        event -> {
          long sequence = ring.next();
          RingSlot slot = ring.get(sequence);
          slot.key = StatementKey.of(event);
          slot.user = withUsers ? event.getMDCPropertyMap().get(USER_KEY) : null;
          ring.publish(sequence);
        });
  }

  private static Appender<ILoggingEvent> unguarded(Consumer<ILoggingEvent> count) {
    return new UnsynchronizedAppenderBase<>() {
      @Override
      public void doAppend(ILoggingEvent event) {
        append(event);
      }

      @Override
      protected void append(ILoggingEvent event) {
        count.accept(event);
      }
    };
  }
}

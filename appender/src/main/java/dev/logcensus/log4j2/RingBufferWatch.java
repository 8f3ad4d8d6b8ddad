package dev.logcensus.log4j2;

import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.dsl.Disruptor;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.Fields;
import dev.logcensus.internal.readers.Log4jReader;
import java.util.Objects;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.async.RingBufferLogEvent;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.util.NanoClock;
import org.jspecify.annotations.Nullable;

/**
 * Shows the census each event on the caller's thread, when all loggers are asynchronous.
 *
 * <p>Such a logger calls only two things of its configuration on that thread. One is the filter of
 * the whole configuration, which we may not set, because Log4j then runs the lambdas of disabled
 * calls. The other is the clock, as it fills in a slot of the ring buffer. So this stands in for
 * the clock, and looks for that slot. It has its logger, level and message by then.
 */
final class RingBufferWatch implements NanoClock {
  private static final Capture CAPTURE = Census.get().capture();

  /** If more slots than this were claimed since the caller's, its event goes without a stack. */
  private static final int MOST_SLOTS = 256;

  private final NanoClock original;
  private final RingBuffer<RingBufferLogEvent> ring;
  private volatile boolean isWatching;

  private RingBufferWatch(NanoClock original, RingBuffer<RingBufferLogEvent> ring) {
    this.original = original;
    this.ring = ring;
  }

  /**
   * Loggers take the clock when they are next updated. Returns null if Log4j's module is closed to
   * us, so that statements are found by the names of their loggers.
   */
  @SuppressWarnings("unchecked") // that is the field's type
  static @Nullable RingBufferWatch putOn(Configuration configuration) {
    LoggerContext context = Objects.requireNonNull(configuration.getLoggerContext());
    if (!(Fields.read(Fields.read(context, "loggerDisruptor"), "disruptor")
        instanceof Disruptor<?> disruptor)) {
      return null;
    }
    var ring = (RingBuffer<RingBufferLogEvent>) disruptor.getRingBuffer();
    RingBufferWatch watch = new RingBufferWatch(configuration.getNanoClock(), ring);
    configuration.setNanoClock(watch);
    return watch;
  }

  void setWatching(boolean watches) {
    isWatching = watches;
  }

  @Override
  public long nanoTime() {
    try {
      RingBufferLogEvent event = isWatching ? slotOfThisThread() : null;
      if (event != null) {
        Log4jReader.INSTANCE.notice(CAPTURE, event);
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
    return original.nanoTime();
  }

  /** Null if the clock was read for another reason. A slot that has been written has no logger. */
  private @Nullable RingBufferLogEvent slotOfThisThread() {
    long thread = Thread.currentThread().getId();
    long latest = ring.getCursor();
    for (long sequence = latest; sequence > latest - MOST_SLOTS; sequence--) {
      RingBufferLogEvent slot = ring.get(sequence);
      if (slot.getThreadId() == thread && slot.getLoggerName() != null) {
        return slot.isPopulated() ? null : slot;
      }
    }
    return null;
  }
}

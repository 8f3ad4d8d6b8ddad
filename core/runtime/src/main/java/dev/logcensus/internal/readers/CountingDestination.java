package dev.logcensus.internal.readers;

import dev.logcensus.internal.limit.Tails;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.logging.log4j.core.layout.ByteBufferDestination;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a Log4j layout and its appender's stream for one event, and counts the bytes.
 *
 * <p>A layout may encode straight into its destination's buffer while it holds that destination's
 * monitor. It would hold ours and not the stream's, so it gets a buffer of ours, which {@link
 * #close} passes on in one write. Bytes that the layout hands over whole go straight through.
 */
public final class CountingDestination implements ByteBufferDestination {
  private static final int USUAL_BUFFER = 8192;
  private static final int LARGEST_SPARE_BUFFER = 4 * USUAL_BUFFER;

  /** Spare instances, by thread id, so that garbage-free logging stays so. */
  private static final AtomicReferenceArray<@Nullable CountingDestination> SPARE =
      new AtomicReferenceArray<>(64);

  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private @Nullable ByteBufferDestination target;
  private long bytes;

  /** The start of what has passed, if a tail or its stack trace needs that. */
  private @Nullable ByteArrayOutputStream copy;

  private CountingDestination() {}

  public static CountingDestination open(ByteBufferDestination target, boolean copies) {
    CountingDestination spare = SPARE.getAndSet(placeOfThisThread(), null);
    CountingDestination opened = spare != null ? spare : new CountingDestination();
    opened.target = target;
    opened.bytes = 0;
    opened.copy = copies ? new ByteArrayOutputStream() : null;
    return opened;
  }

  /** To be called before {@link #close}. Null unless this was opened to copy. */
  public byte @Nullable [] copied() {
    if (copy == null) {
      return null;
    }
    passOnBuffer();
    return copy.toByteArray();
  }

  /** Passes on what is left, and returns the number of bytes. Throws whatever the stream throws. */
  public long close() {
    passOnBuffer();
    long total = bytes;
    target = null;
    copy = null;
    if (buffer.capacity() <= LARGEST_SPARE_BUFFER) {
      SPARE.setRelease(placeOfThisThread(), this);
    }
    return total;
  }

  @Override
  public ByteBuffer getByteBuffer() {
    return buffer;
  }

  /**
   * Grows the buffer, since writing a part of the event would let another thread's come between.
   */
  @Override
  public ByteBuffer drain(ByteBuffer full) {
    buffer = ByteBuffer.allocate(Math.max(USUAL_BUFFER, 2 * full.capacity())).put(full.flip());
    return buffer;
  }

  @Override
  public void writeBytes(ByteBuffer data) {
    passOnBuffer();
    bytes += data.remaining();
    keepCopy(data);
    Objects.requireNonNull(target).writeBytes(data);
  }

  @Override
  public void writeBytes(byte[] data, int offset, int length) {
    passOnBuffer();
    bytes += length;
    if (copy != null) {
      keepCopy(ByteBuffer.wrap(data, offset, length));
    }
    Objects.requireNonNull(target).writeBytes(data, offset, length);
  }

  private void passOnBuffer() {
    if (buffer.position() > 0) {
      bytes += buffer.position();
      keepCopy(buffer.flip());
      Objects.requireNonNull(target).writeBytes(buffer);
      buffer.clear();
    }
  }

  private void keepCopy(ByteBuffer data) {
    if (copy != null) {
      byte[] start = new byte[Math.min(data.remaining(), Tails.MOST_BYTES - copy.size())];
      data.duplicate().get(start);
      copy.writeBytes(start);
    }
  }

  private static int placeOfThisThread() {
    return (int) Thread.currentThread().getId() & (SPARE.length() - 1);
  }
}

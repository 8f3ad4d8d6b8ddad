package dev.logcensus.internal.readers;

import dev.logcensus.internal.limit.Tails;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Stands between a Logback encoder and the stream that it writes one event to. */
public final class CopyingStream extends FilterOutputStream {
  private final @Nullable ByteArrayOutputStream copy;
  private long bytes;

  public CopyingStream(OutputStream target, boolean copies) {
    super(target);
    this.copy = copies ? new ByteArrayOutputStream() : null;
  }

  public long bytes() {
    return bytes;
  }

  /** Returns the start of what has passed. Null unless this was made to copy. */
  public byte @Nullable [] copied() {
    return copy == null ? null : copy.toByteArray();
  }

  @Override
  public void write(int oneByte) throws IOException {
    out.write(oneByte);
    if (copy != null && bytes < Tails.MOST_BYTES) {
      copy.write(oneByte);
    }
    bytes++;
  }

  @Override
  public void write(byte[] data, int offset, int length) throws IOException {
    out.write(data, offset, length);
    if (copy != null) {
      copy.write(data, offset, Math.min(length, Tails.MOST_BYTES - copy.size()));
    }
    bytes += length;
  }
}

package dev.logcensus.cli.export;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A stream whose start can be looked at. Unlike a buffered stream, it never reads ahead by itself,
 * so it loses nothing when compressed data ends too early, and does not wait for more of a pipe.
 */
public final class PeekableStream extends FilterInputStream {
  private ByteBuffer ahead = ByteBuffer.allocate(0);

  PeekableStream(InputStream in) {
    super(in);
  }

  /** Returns the next bytes, or as many as there are, and leaves them to be read. */
  byte[] peek(int most) throws IOException {
    ByteBuffer more = ByteBuffer.allocate(Math.max(most, ahead.remaining())).put(ahead);
    try {
      for (int read = 0; read >= 0 && more.hasRemaining(); ) {
        read = in.read(more.array(), more.position(), more.remaining());
        more.position(more.position() + Math.max(0, read));
      }
    } catch (EOFException cutShort) {
      // It comes again when the reader gets there.
    }
    ahead = more.flip();
    return Arrays.copyOf(ahead.array(), Math.min(most, ahead.limit()));
  }

  @Override
  public int read() throws IOException {
    return ahead.hasRemaining() ? ahead.get() & 0xFF : in.read();
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    if (!ahead.hasRemaining()) {
      return in.read(bytes, from, length);
    }
    int taken = Math.min(length, ahead.remaining());
    ahead.get(bytes, from, taken);
    return taken;
  }

  @Override
  public long skip(long count) throws IOException {
    return readNBytes((int) Math.min(count, 1 << 16)).length;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.min(Integer.MAX_VALUE, (long) ahead.remaining() + in.available());
  }

  @Override
  public boolean markSupported() {
    return false;
  }
}

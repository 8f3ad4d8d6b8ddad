package dev.logcensus.cli.export;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/**
 * Opens a file's bytes as UTF-8, whether they are plain, compressed or UTF-16, as PowerShell saves.
 */
public final class Compression {
  /** Enough for xz's highest preset, and well within the heap that a log may take. */
  private static final int XZ_KILOBYTES = 80 << 10;

  private static final int DEEPEST = 4;

  private Compression() {}

  public static PeekableStream open(InputStream raw) throws IOException {
    PeekableStream in = new PeekableStream(raw);
    for (int depth = 0; depth < DEEPEST; depth++) {
      InputStream inner = decode(in);
      if (inner == null) {
        break;
      }
      in = new PeekableStream(inner);
    }
    return in;
  }

  /** Two bytes decide, since a pipe may not have more yet. */
  private static @Nullable InputStream decode(PeekableStream in) throws IOException {
    return switch (HexFormat.of().formatHex(in.peek(2))) {
      case "1f8b" -> new GZIPInputStream(new NeverIdle(in), 1 << 16);
      case "425a" ->
          BZip2CompressorInputStream.matches(in.peek(3), 3)
              ? new BZip2CompressorInputStream(new BufferedInputStream(in), true)
              : null;
      case "fd37" -> new XZInputStream(new BufferedInputStream(in), XZ_KILOBYTES);
      case "28b5" ->
          throw new IOException(
              "it is compressed with zstd, which logcensus cannot read. Pipe it through zstd -dc");
      case "feff", "fffe" ->
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(in, UTF_16))
              .setCharset(UTF_8)
              .get();
      default -> null;
    };
  }

  /**
   * Always reports available input, because GZIPInputStream stops after one of several members if a
   * pipe is empty at that moment.
   */
  private static final class NeverIdle extends FilterInputStream {
    NeverIdle(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }
}

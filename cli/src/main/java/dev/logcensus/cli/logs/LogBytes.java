package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Opens the text of a log as UTF-8, whether it is plain, gzipped or UTF-16, as PowerShell saves it.
 */
final class LogBytes {
  private static final int GZIP = 0x1F8B;
  private static final int UTF_16_BIG_ENDIAN = 0xFEFF;
  private static final int UTF_16_LITTLE_ENDIAN = 0xFFFE;
  private static final int EXAMINED = 1 << 16;

  private LogBytes() {}

  static InputStream text(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, 2);
    byte[] first = in.readNBytes(2);
    in.unread(first);
    return switch (first.length < 2 ? 0 : (first[0] & 0xFF) << 8 | (first[1] & 0xFF)) {
      case GZIP -> text(new GZIPInputStream(new NeverIdle(in), 1 << 16));
      case UTF_16_BIG_ENDIAN, UTF_16_LITTLE_ENDIAN ->
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(in, UTF_16))
              .setCharset(UTF_8)
              .get();
      default -> in;
    };
  }

  /**
   * Whether the start of a file is no text. A tenth of compressed data is control characters. Runs
   * of NULs alone prove nothing, since a log that was truncated under its writer has them too.
   */
  static boolean isBinary(byte[] bytes, int from, int to) {
    int end = Math.min(to, from + EXAMINED);
    int controls = 0;
    int others = 0;
    for (int i = from; i < end; i++) {
      byte b = bytes[i];
      boolean isControl = b >= 0 && b < ' ' && b != '\t' && b != '\n' && b != '\r' && b != 0x1B;
      if (!isControl) {
        others++;
      } else if (b != 0 || i == from || bytes[i - 1] != 0) {
        controls++;
      }
    }
    return (controls > 3 && controls * 20 > others) || (others == 0 && end > from);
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

package dev.logcensus.cli.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads the files in a tar or zip archive, one after another. */
public final class LogArchive {
  private static final int TAR_HEADER = 512;

  /** Takes one file, whose bytes are valid during the call. */
  public interface EntryHandler {
    void accept(String name, long modifiedMillis, InputStream bytes) throws IOException;
  }

  private LogArchive() {}

  /** Takes bytes that {@link Compression} has opened, and leaves them to be read. */
  public static boolean isOne(PeekableStream in) throws IOException {
    String start = new String(in.peek(TAR_HEADER), ISO_8859_1);
    return start.startsWith("PK\3\4") || (start.startsWith("ustar", 257) && start.indexOf(0) > 0);
  }

  /** Passes over folders, links and hidden files. */
  public static void forEach(PeekableStream in, EntryHandler handler) throws IOException {
    ArchiveInputStream<?> archive =
        in.peek(4)[2] == 3
            ? new ZipArchiveInputStream(in, UTF_8.name(), true, true)
            : new TarArchiveInputStream(in, UTF_8.name());
    for (ArchiveEntry entry = archive.getNextEntry();
        entry != null;
        entry = archive.getNextEntry()) {
      boolean isHidden = entry.getName().matches("(?s)(?:.*/)?\\.[^./].*");
      if (!entry.isDirectory() && !isHidden) {
        handler.accept(
            entry.getName(),
            entry.getLastModifiedDate().toInstant().toEpochMilli(),
            CloseShieldInputStream.wrap(archive));
      }
    }
  }
}

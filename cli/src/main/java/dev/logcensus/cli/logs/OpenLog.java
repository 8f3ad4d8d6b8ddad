package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.cli.export.Compression;
import dev.logcensus.cli.export.LogArchive;
import dev.logcensus.cli.export.LogText;
import dev.logcensus.cli.export.PeekableStream;
import dev.logcensus.internal.time.Timestamp;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One log while it is being read. It stays open, so it is still read after it was renamed. */
final class OpenLog implements Closeable {
  private static final int FINGERPRINT_BYTES = 512;

  final LogFile file;
  private final LogSettings settings;
  private final InputStream raw;
  private final int periodsBack;
  private final @Nullable Object identity;
  private @Nullable PeekableStream bytes;
  private boolean isDocument;
  private @Nullable ChunkReader reader;
  private @Nullable FileProgress progress;
  private long fingerprint;
  private boolean timesByArrival;

  /** For {@code periodsBack}, see {@link LogClock}. */
  OpenLog(LogFile file, InputStream raw, LogSettings settings, int periodsBack) throws IOException {
    this.periodsBack = periodsBack;
    this.file = file;
    this.raw = raw;
    this.settings = settings;
    Path path = file.path();
    identity =
        path == null ? null : Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  /** Returns the bytes of the file, without any compression. */
  PeekableStream bytes() throws IOException {
    if (bytes == null) {
      bytes = Compression.open(raw);
    }
    return bytes;
  }

  /** Jars are archives too, and often lie beside logs. */
  boolean isArchive() throws IOException {
    return reader == null && !file.name().matches("(?s).*\\.[jwe]ar") && LogArchive.isOne(bytes());
  }

  /** See {@link LogText#isDocument}. */
  boolean isDocument() {
    return isDocument;
  }

  /** Counts all that has been written so far. */
  void read(ScannerPool pool, boolean follows, BiConsumer<FileProgress, EventBatch> counter)
      throws IOException {
    if (reader == null) {
      LogText text = LogText.of(bytes(), follows && file.isPipe());
      isDocument = text.isDocument();
      reader = new ChunkReader(text, file, settings);
    }
    long modified = progress != null ? System.currentTimeMillis() : file.modifiedMillis();
    pool.scan(reader, follows, batch -> counter.accept(progressOf(batch, modified), batch));
  }

  /** Says that what is read from now on was written just then, which dates lines without times. */
  void timeByArrival() {
    timesByArrival = true;
  }

  /** Null until there was some text. */
  @Nullable FileProgress progress() {
    return progress;
  }

  @Nullable ChunkReader reader() {
    return reader;
  }

  /** Returns a hash of the first line, which a copy of this log has too. */
  long fingerprint() {
    return fingerprint;
  }

  /** Whether the name no longer belongs to the file that is open. */
  boolean wasReplaced() throws IOException {
    try {
      Path path = requireNonNull(file.path());
      return !Objects.equals(
          Files.readAttributes(path, BasicFileAttributes.class).fileKey(), identity);
    } catch (NoSuchFileException renamed) {
      // Its writer may go on for a moment, until it has made the new file.
      return false;
    }
  }

  /** Whether the file has been truncated, even if it has grown again since. */
  boolean wasEmptied() throws IOException {
    if (progress == null || !(raw instanceof FileInputStream stream)) {
      return false;
    }
    if (stream.getChannel().size() < stream.getChannel().position()) {
      return true;
    }
    try {
      return fingerprintOf(file) != fingerprint && !wasReplaced();
    } catch (IOException renamed) {
      return false;
    }
  }

  static long fingerprintOf(LogFile file) throws IOException {
    try (InputStream raw = file.open();
        InputStream in = Compression.open(raw)) {
      byte[] start = in.readNBytes(FINGERPRINT_BYTES);
      return Hashing.komihash5_0().hashBytesToLong(start, 0, Chunk.lineEnd(start, 0, start.length));
    }
  }

  @Override
  public void close() throws IOException {
    raw.close();
  }

  private FileProgress progressOf(EventBatch batch, long modified) {
    long changed = file.isPipe() ? System.currentTimeMillis() : modified;
    if (progress == null) {
      LogClock clock = new LogClock(batch.chunk.format().zone(), changed, periodsBack);
      progress = new FileProgress(file, runOf(batch.chunk), changed, clock);
    }
    progress.clock.changedAt(changed);
    boolean hasTimes = batch.size > 0 && batch.times[0] != Timestamp.NONE;
    if (timesByArrival && !hasTimes && batch.size > 0 && batch.chunk.format().isBare()) {
      if (!progress.isTimed && progress.events > 0) {
        // The lines that were there at the start stay apart, since nobody knows when they came.
        progress = new FileProgress(file, progress.source.run() + 1, changed, progress.clock);
      }
      progress.millis = changed;
      progress.isTimed = true;
    }
    return progress;
  }

  /**
   * Returns a run id that is the same for each reading of one file, and differs after the file was
   * rotated.
   */
  private long runOf(Chunk first) {
    Path path = file.path();
    if (path == null) {
      return Hashing.komihash5_0().hashBytesToLong(first.bytes(), 0, first.length());
    }
    try {
      fingerprint = fingerprintOf(file);
      return fingerprint ^ Hashing.komihash5_0().hashCharsToLong(path.toRealPath().toString());
    } catch (IOException goneSinceItWasOpened) {
      return Hashing.komihash5_0().hashCharsToLong(file.name());
    }
  }
}

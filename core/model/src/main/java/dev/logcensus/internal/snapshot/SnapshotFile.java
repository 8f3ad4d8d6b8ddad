package dev.logcensus.internal.snapshot;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads and writes a single snapshot file. Writes are atomic and readable by the owner only. */
public final class SnapshotFile {
  public static final String EXTENSION = ".lcs";

  static final String TEMP_EXTENSION = ".tmp";

  private SnapshotFile() {}

  /**
   * Suggests a file name from the service and the time. A running census never mistakes it for one
   * of its own files, so it is not merged or deleted.
   */
  public static String nameFor(Snapshot snapshot) {
    return SnapshotFileName.ofSaved(snapshot);
  }

  public static Snapshot read(Path file) throws SnapshotFileException {
    try {
      return SnapshotCodec.decode(bytes(file));
    } catch (IOException e) {
      throw new SnapshotFileException(file, e);
    }
  }

  /** Reads a snapshot from a pipe. If something else comes, leaves that unread and returns null. */
  public static @Nullable Snapshot readIfSnapshot(BufferedInputStream in) throws IOException {
    in.mark(Long.BYTES * 2);
    boolean isSnapshot = SnapshotCodec.startsWithMagic(in);
    in.reset();
    return isSnapshot ? SnapshotCodec.decode(SnapshotCodec.take(in)) : null;
  }

  /**
   * Writes a file that only its owner can read. After a crash or a power failure the file is either
   * complete or absent.
   */
  public static void write(Path file, Snapshot snapshot) throws SnapshotFileException {
    byte[] bytes;
    try {
      bytes = SnapshotCodec.encode(snapshot);
      // Decoding checks the format's limits: one file beyond them would make its whole folder
      // unreadable.
      SnapshotCodec.decode(bytes);
    } catch (IOException e) {
      throw new SnapshotFileException(file, e);
    }
    replace(file, bytes);
  }

  /** Writes anything else that holds log text, with the same care as {@link #write}. */
  public static void replace(Path file, byte[] bytes) throws SnapshotFileException {
    Path folder = file.toAbsolutePath().getParent();
    // A rename would put a regular file in the place of a device or a pipe.
    if (folder == null || (Files.exists(file) && !Files.isRegularFile(file))) {
      throw new SnapshotFileException(file, "not a regular file");
    }
    try {
      Path temp = Files.createTempFile(folder, "." + file.getFileName() + ".", TEMP_EXTENSION);
      try {
        try (FileOutputStream out = new FileOutputStream(temp.toFile())) {
          out.write(bytes);
          out.getFD().sync();
        }
        Files.move(temp, file, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temp);
      }
    } catch (IOException e) {
      throw new SnapshotFileException(file, e);
    }
    syncNames(folder);
  }

  /** Checks the file and keeps only its parts in memory. */
  static SnapshotCandidate open(Path file) throws SnapshotFileException {
    try {
      return new SnapshotCandidate(
          file.toString(), SnapshotCodec.parts(bytes(file)), () -> read(file));
    } catch (IOException e) {
      throw new SnapshotFileException(file, e);
    }
  }

  private static byte[] bytes(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return SnapshotCodec.take(in);
    }
  }

  private static void syncNames(Path folder) {
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    } catch (IOException e) {
      // Windows and some network file systems cannot sync a folder. The file itself is written.
    }
  }
}

package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.wire.WireFormatException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/**
 * Reports a failure to read or write a snapshot file or folder. The message is meant for users, and
 * gives the path and then the cause.
 */
public final class SnapshotFileException extends IOException {
  private static final long serialVersionUID = 1;

  SnapshotFileException(Path path, String cause) {
    super(path + ": " + cause);
  }

  SnapshotFileException(Path path, IOException cause) {
    super(path + ": " + describe(cause), cause);
  }

  boolean isMissing() {
    return getCause() instanceof NoSuchFileException;
  }

  boolean isDamage() {
    return getCause() instanceof WireFormatException;
  }

  private static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException || cause instanceof NotDirectoryException) {
      return "a file is in the way";
    }
    String reason =
        cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
    return reason == null ? cause.getClass().getSimpleName() : reason;
  }
}

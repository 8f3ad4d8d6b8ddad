package dev.logcensus.internal.snapshot;

import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Supplies POSIX permissions that make a new file or folder accessible to its owner only. On other
 * file systems the parent folder's permissions apply.
 */
final class OwnerOnlyPermissions {
  private OwnerOnlyPermissions() {}

  static FileAttribute<?>[] folder(Path path) {
    return with(path, "rwx------");
  }

  static FileAttribute<?>[] file(Path path) {
    return with(path, "rw-------");
  }

  private static FileAttribute<?>[] with(Path path, String permissions) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }
}

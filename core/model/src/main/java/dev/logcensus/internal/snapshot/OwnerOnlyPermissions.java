package dev.logcensus.internal.snapshot;

import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Attributes for what is about to be created. Without POSIX permissions, the parent's apply. */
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

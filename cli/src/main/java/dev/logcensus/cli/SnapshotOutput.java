package dev.logcensus.cli;

import dev.logcensus.cli.console.Failure;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.snapshot.SnapshotFile;
import dev.logcensus.snapshot.SnapshotFileException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves a snapshot where the user said. */
final class SnapshotOutput {
  private SnapshotOutput() {}

  /** In a folder it gets a name that no census would delete. Returns the file. */
  static Path save(Snapshot snapshot, Path fileOrFolder) {
    Path file =
        Files.isDirectory(fileOrFolder)
            ? fileOrFolder.resolve(SnapshotFile.nameFor(snapshot))
            : fileOrFolder;
    try {
      SnapshotFile.write(file, snapshot);
      return file;
    } catch (SnapshotFileException e) {
      throw Failure.output(String.valueOf(e.getMessage()));
    }
  }
}

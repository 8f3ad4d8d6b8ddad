package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFileException;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.summary.Summary;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves a snapshot to the file or folder that the user named. */
final class SnapshotOutput {
  private SnapshotOutput() {}

  /**
   * Warns if the summary has templates mined from text, because masking cannot find every name and
   * the file may be passed on.
   */
  static void noteMinedText(Summary summary) {
    if (summary.statements().stream().anyMatch(it -> it.isMined() && !it.isWithheld())) {
      Console.note("the saved templates were mined from text, and may hold words from the log.");
    }
  }

  /**
   * Saves the snapshot and returns the file. In a folder it gets a name that no census would
   * delete.
   *
   * @param fileOrFolder as typed, since a {@link Path} drops the slash that marks a new folder
   */
  static Path save(Snapshot snapshot, String fileOrFolder) {
    Path place = Path.of(fileOrFolder);
    boolean isFolder =
        fileOrFolder.endsWith("/")
            || fileOrFolder.endsWith(File.separator)
            || Files.isDirectory(place);
    Path file = isFolder ? place.resolve(SnapshotFile.nameFor(snapshot)) : place;
    if (Files.isRegularFile(file)
        && file.toFile().length() > 0
        && !SnapshotFiles.isSnapshot(file)) {
      throw CommandFailure.usage(
          file + " is not a snapshot, and would be replaced. Name another file.");
    }
    if (isFolder && !Files.isDirectory(place) && !place.toFile().mkdirs()) {
      throw CommandFailure.output(place + ": the folder cannot be created");
    }
    try {
      SnapshotFile.write(file, snapshot);
      noteMinedText(snapshot.summary());
      return file;
    } catch (SnapshotFileException e) {
      throw CommandFailure.output(String.valueOf(e.getMessage()));
    }
  }
}

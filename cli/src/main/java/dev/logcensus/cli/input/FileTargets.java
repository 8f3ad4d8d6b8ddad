package dev.logcensus.cli.input;

import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.logs.LogFile;
import dev.logcensus.internal.known.KnownFile;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files, folders and pipes that a user named, sorted into snapshots and logs. */
final class FileTargets {
  static final String STANDARD_INPUT = "-";

  /** Those that are missing are here too, and fail when they are read. */
  final List<Path> snapshots = new ArrayList<>();

  /** A pipe cannot be read twice, so a snapshot that comes through one is kept whole. */
  final List<SnapshotCandidate> pipedSnapshots = new ArrayList<>();

  private final List<LogFile> logs = new ArrayList<>();
  private final List<Path> logFolders = new ArrayList<>();

  FileTargets(List<String> targets) {
    for (String target : new LinkedHashSet<>(targets)) {
      try {
        add(target);
      } catch (IOException e) {
        throw CommandFailure.input(target + ": " + CommandFailure.reason(e));
      }
    }
  }

  boolean hasLogs() {
    return !logs.isEmpty() || !logFolders.isEmpty();
  }

  /** Returns the log files that are there now, each once, however many names lead to it. */
  List<LogFile> logs() throws IOException {
    List<LogFile> all = new ArrayList<>(logs);
    for (Path folder : logFolders) {
      all.addAll(LogFile.in(folder));
    }
    Set<String> seen = new HashSet<>();
    List<LogFile> distinct = new ArrayList<>();
    for (LogFile file : all) {
      Path path = file.path();
      if (seen.add(path == null ? file.name() : path.toFile().getCanonicalPath())) {
        distinct.add(file);
      }
    }
    return distinct;
  }

  /**
   * If there is just one log, gives it this logger for events that name none, and returns the one
   * that it then has. Otherwise returns null.
   */
  @Nullable String shareLogger(@Nullable String logger) {
    if (logs.size() != 1 || !logFolders.isEmpty()) {
      return null;
    }
    if (logger != null) {
      logs.set(0, logs.get(0).withLogger(logger));
    }
    return logs.get(0).logger();
  }

  private void add(String target) throws IOException {
    if (target.equals(STANDARD_INPUT)) {
      addPipe("the standard input", "stdin", System.in);
      return;
    }
    Path path = Path.of(target);
    if (Files.isDirectory(path)) {
      // A folder with both is a JVM's own, where logs and snapshots hold the same events.
      List<LogFile> files = LogFile.in(path);
      boolean hasSnapshots =
          files.stream().anyMatch(file -> SnapshotFiles.isSnapshot(requireNonNull(file.path())));
      (hasSnapshots || files.isEmpty() ? snapshots : logFolders).add(path);
    } else if (Files.exists(path) && !Files.isRegularFile(path)) {
      addPipe(target, "stdin", new FileInputStream(target));
    } else if (!Files.exists(path) || SnapshotFiles.isSnapshot(path)) {
      snapshots.add(path);
    } else if (KnownFile.hasHeading(path)) {
      throw CommandFailure.input(
          target + " lists known statements, and has no events. Give it to diff as OLD.");
    } else {
      logs.add(LogFile.of(path, false));
    }
  }

  private void addPipe(String name, String logger, InputStream pipe) throws IOException {
    BufferedInputStream in = new BufferedInputStream(pipe);
    if (KnownFile.hasHeading(in)) {
      throw CommandFailure.input(
          name + " lists known statements. Save it, and give diff the file as OLD.");
    }
    Snapshot snapshot = SnapshotFile.readIfSnapshot(in);
    if (snapshot == null) {
      logs.add(LogFile.ofPipe(name, logger, in));
    } else {
      pipedSnapshots.add(SnapshotCandidate.of(name, snapshot));
    }
  }
}

package dev.logcensus.cli.logs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps counting logs while they grow and are rotated, and new files appear in their folders. */
public final class LogFollower implements Closeable {
  private final Logs logs;
  private final Map<String, OpenLog> open = new LinkedHashMap<>();

  /** Pipes, compressed files, and files that are no logs or are copies of logs. */
  private final Set<String> finished = new HashSet<>();

  /** Rotation renames, copies and compresses what has been counted already. */
  private final Set<Long> fingerprints = new HashSet<>();

  private boolean hasStarted;

  public LogFollower(Logs logs) {
    this.logs = logs;
  }

  /** Counts what was added to the files that are there now. */
  public void catchUp(List<LogFile> files) throws IOException {
    for (OpenLog log : List.copyOf(open.values())) {
      log.timeByArrival();
      readMore(log);
    }
    List<LogFile> onDisk = files.stream().filter(file -> !file.isPipe()).toList();
    startNew(onDisk);
    if (!hasStarted && logs.forgetIfDatedLate()) {
      close();
      open.clear();
      finished.clear();
      startNew(onDisk);
    }
    startNew(files.stream().filter(LogFile::isPipe).toList());
    hasStarted = true;
  }

  @Override
  public void close() throws IOException {
    for (OpenLog log : open.values()) {
      log.close();
    }
  }

  private void startNew(List<LogFile> files) throws IOException {
    for (LogFile file : files) {
      if (!open.containsKey(file.name()) && !finished.contains(file.name())) {
        start(file);
      }
    }
  }

  private void start(LogFile file) throws IOException {
    Path path = file.path();
    if (hasStarted
        && path != null
        && (!Files.exists(path) || (file.isInFolder() && isCopy(file)))) {
      return;
    }
    OpenLog log = logs.open(file);
    if (log == null) {
      finished.add(file.name());
    } else if (file.isPipe()) {
      finished.add(file.name());
      logs.follow(log);
    } else {
      if (hasStarted) {
        log.timeByArrival();
      }
      open.put(file.name(), log);
      readMore(log);
    }
  }

  /** A compressed copy that is still being written cannot be told yet, and is tried again later. */
  private boolean isCopy(LogFile file) {
    try {
      // Logback and Log4j can also pack a rotated log as a zip file.
      return file.name().endsWith(".zip") || fingerprints.contains(OpenLog.fingerprintOf(file));
    } catch (IOException incomplete) {
      return true;
    }
  }

  private void readMore(OpenLog log) throws IOException {
    boolean wasEmptied = log.wasEmptied();
    boolean isOver = wasEmptied || log.wasReplaced() || log.file.isPacked();
    // What now stands at the old position of an emptied file is not the rest of what was read.
    boolean isLog = wasEmptied || logs.readMore(log, !isOver);
    if (log.progress() != null) {
      fingerprints.add(log.fingerprint());
    }
    if (isOver || !isLog) {
      log.close();
      open.remove(log.file.name());
      if (!isLog || log.file.isPacked()) {
        finished.add(log.file.name());
      }
    }
  }
}

package dev.logcensus.fleet.ship;

import dev.logcensus.fleet.merge.SeenParts;
import dev.logcensus.internal.snapshot.Bookmarks;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFileException;
import dev.logcensus.internal.wire.WireFormatException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Keeps copies of a JVM's snapshot files until {@link Shipper} has sent them.
 *
 * <p>The JVM merges its old files, and a merged file that is partly sent cannot be split, so a
 * {@linkplain Bookmarks bookmark} makes the JVM keep the files that are still needed. At worst a
 * crash makes a file be sent again, and the fleet counts it once.
 */
public final class Outbox implements AutoCloseable {
  /** This is as much as a JVM keeps by default. */
  private static final long MAX_BYTES = 256L << 20;

  private record FoundFile(Path file, List<Part> parts) {}

  private final Path folder;
  private final Path waiting;
  private final Path progress;
  private final FileChannel lock;
  private final Consumer<String> warn;
  private final SeenParts taken;
  private final Set<Path> examined = new HashSet<>();

  /** The unreadable files that were reported. Each is retried at every scan, but reported once. */
  private final Set<Path> reported = new HashSet<>();

  /** Follows {@code folder}, and keeps its copies and its progress in {@code state}. */
  public Outbox(Path folder, Path state, Consumer<String> warn) throws IOException {
    this.folder = folder;
    this.warn = warn;
    this.waiting = Files.createDirectories(state.resolve("outbox"));
    this.progress = state.resolve("taken");
    this.taken = readProgress(progress, warn);
    this.lock =
        FileChannel.open(
            state.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException("another ship command is using " + state);
    }
    // A crash may have happened after a file was copied but before that was recorded.
    for (Path copy : list(waiting)) {
      read(copy)
          .map(Snapshot::parts)
          .filter(parts -> taken.judge(parts) == SeenParts.Verdict.NEW)
          .ifPresent(taken::add);
    }
    saveProgress();
  }

  /** Copies the folder's new files into the outbox. */
  void fill(long nowMillis) throws IOException {
    List<Path> files = list(folder);
    Set<Path> present = Set.copyOf(files);
    examined.retainAll(present);
    reported.retainAll(present);
    List<FoundFile> newFiles = new ArrayList<>();
    files.stream()
        .filter(file -> !examined.contains(file))
        .forEach(file -> open(file).ifPresent(newFiles::add));
    if (newFiles.isEmpty()) {
      return;
    }
    // For a while a merged file exists beside the files that it contains. It is sent in their
    // place, unless some of them were sent already: then it comes last, and is a duplicate by then.
    newFiles.sort(
        Comparator.comparing((FoundFile found) -> taken.judge(found.parts) != SeenParts.Verdict.NEW)
            .thenComparingLong(found -> -pieces(found)));
    long freeBytes = MAX_BYTES;
    for (Path copy : waiting()) {
      freeBytes -= Files.size(copy);
    }
    for (int i = 0; i < newFiles.size() && freeBytes > 0; i++) {
      freeBytes -= take(newFiles.get(i));
    }
    taken.forgetOld(nowMillis);
  }

  /** Returns the copies to send, the oldest first. Delete each once the broker has it. */
  List<Path> waiting() throws IOException {
    return list(waiting);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  /** Copies one file unless it was sent before, and returns the bytes that it added. */
  private long take(FoundFile found) throws IOException {
    Path file = found.file();
    SeenParts.Verdict verdict = taken.judge(found.parts());
    long bytes = 0;
    if (verdict == SeenParts.Verdict.NEW || verdict == SeenParts.Verdict.OVERLAP) {
      Optional<Snapshot> snapshot = read(file);
      if (snapshot.isEmpty()) {
        return 0;
      }
      Path copy = waiting.resolve(file.getFileName());
      SnapshotFile.write(copy, snapshot.get());
      bytes = Files.size(copy);
      if (verdict == SeenParts.Verdict.NEW) {
        taken.add(found.parts());
        saveProgress();
      } else {
        warn.accept(
            file
                + ": it holds sent and unsent events, and the files of the unsent ones are gone; the fleet will keep it as a dead letter");
      }
    }
    examined.add(file);
    return bytes;
  }

  private void saveProgress() throws IOException {
    Snapshot pieces = taken.asSnapshot();
    try {
      Bookmarks.write(folder, progress.toAbsolutePath().normalize().toString(), pieces.parts());
    } catch (SnapshotFileException e) {
      warn.accept(
          e.getMessage() + "; without this bookmark, stopping ship for an hour loses events");
    }
    SnapshotFile.write(progress, pieces);
  }

  private Optional<FoundFile> open(Path file) {
    return read(file).map(snapshot -> new FoundFile(file, snapshot.parts()));
  }

  /** Reads a file, or warns and returns empty, so that one damaged file does not block the rest. */
  private Optional<Snapshot> read(Path file) {
    try {
      return Optional.of(SnapshotFile.read(file));
    } catch (SnapshotFileException e) {
      if (Files.exists(file) && reported.add(file)) {
        warn.accept(String.valueOf(e.getMessage()));
      }
      if (e.getCause() instanceof WireFormatException) {
        examined.add(file);
      }
      return Optional.empty();
    }
  }

  private static SeenParts readProgress(Path file, Consumer<String> warn) {
    try {
      return Files.exists(file) ? SeenParts.of(SnapshotFile.read(file)) : new SeenParts();
    } catch (SnapshotFileException e) {
      warn.accept(e.getMessage() + "; sending everything again, which the fleet counts once");
      return new SeenParts();
    }
  }

  private static long pieces(FoundFile found) {
    return found.parts().stream().mapToLong(Part::pieces).sum();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> file.toString().endsWith(SnapshotFile.EXTENSION))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }
}

package dev.logcensus.internal.snapshot;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.base.Hex;
import dev.logcensus.internal.rules.SnapshotSettings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Writes, merges and expires one service's snapshot files, in a folder that other JVMs, other
 * services and people may also use.
 */
public final class SnapshotFolder {
  /** One of the service's files. */
  record Stored(Path path, SnapshotFileName name, long bytes, long modifiedMillis) {}

  /** No write takes this long, so an older temporary file was left by a killed process. */
  private static final long ABANDONED_MILLIS = Duration.ofHours(1).toMillis();

  /** A smaller difference between two clocks only makes a merge come a little early. */
  private static final long TOLERATED_LEAD_MILLIS = Duration.ofMinutes(5).toMillis();

  private final SnapshotSettings settings;
  private final Path directory;
  private final String service;
  private final String ownRun;
  private final boolean withholds;

  /**
   * With {@code withholds}, templates that were mined from message text are removed from every file
   * that is written, including merges of older files.
   */
  public SnapshotFolder(SnapshotSettings settings, Source self, boolean withholds) {
    this.settings = settings;
    this.directory = settings.directory();
    this.service = SnapshotFileName.slug(self.service());
    this.ownRun = Hex.of(self.run());
    this.withholds = withholds;
  }

  public Path directory() {
    return directory;
  }

  /** Writes an interval, or several that could not be written before. */
  public void write(Merger intervals) throws SnapshotFileException {
    create();
    Snapshot snapshot = finish(intervals);
    SnapshotFile.write(directory.resolve(SnapshotFileName.ofInterval(service, snapshot)), snapshot);
  }

  /**
   * Merges old files, and holds the service's files to their limits of age and size. The files of
   * other runs age by the file system's clock where that is behind ours, so that one JVM with a
   * wrong clock cannot destroy the history of all.
   *
   * @param shouldYield polled between merges; if true, the remaining work is left to the next call
   */
  public void tidy(long nowMillis, BooleanSupplier shouldYield) throws SnapshotFileException {
    create();
    List<Stored> files = list();
    long folderMillis = folderClock(files);
    deleteAbandoned(folderMillis);
    for (Stored file : files) {
      long now = isOwnRun(file.name.run()) ? nowMillis : Math.min(nowMillis, folderMillis);
      if (now - file.name.toMillis() > settings.keep().toMillis()) {
        delete(file.path);
      }
    }
    long lead = System.currentTimeMillis() - folderMillis;
    long sharedMillis = lead > TOLERATED_LEAD_MILLIS ? nowMillis - lead : nowMillis;
    Compaction compaction =
        new Compaction(this, settings.interval().toMillis(), nowMillis, sharedMillis, shouldYield);
    try {
      compaction.run(settings.maxBytes());
    } finally {
      // This runs even if merging failed, because on a full disk it is what frees space.
      deleteOldest(settings.maxBytes() * (compaction.wasDeferred() ? 2 : 1));
    }
  }

  /**
   * Lists the service's files, the oldest first. Files that we cannot read belong to another user
   * and are skipped.
   */
  List<Stored> list() throws SnapshotFileException {
    List<Stored> files = new ArrayList<>();
    for (Path path : entries(service + "_*")) {
      SnapshotFileName name =
          SnapshotFileName.parse(String.valueOf(path.getFileName())).orElse(null);
      if (name != null && name.service().equals(service) && Files.isReadable(path)) {
        attributes(path)
            .map(it -> new Stored(path, name, it.size(), it.lastModifiedTime().toMillis()))
            .ifPresent(files::add);
      }
    }
    files.sort(
        comparingLong((Stored file) -> file.name.toMillis())
            .thenComparingLong(Stored::modifiedMillis));
    return files;
  }

  void writeMerged(Merger files, long nowMillis) throws SnapshotFileException {
    Snapshot snapshot = finish(files);
    Path path = directory.resolve(SnapshotFileName.ofMerged(service, snapshot));
    SnapshotFile.write(path, snapshot);
    try {
      // Its age is judged by our clock, which a file server need not share.
      Files.setLastModifiedTime(path, FileTime.fromMillis(nowMillis));
    } catch (IOException e) {
      throw new SnapshotFileException(path, e);
    }
  }

  void delete(Path file) throws SnapshotFileException {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new SnapshotFileException(file, e);
    }
  }

  Bookmarks bookmarks() throws SnapshotFileException {
    return new Bookmarks(entries(Bookmarks.GLOB));
  }

  boolean isOwnRun(String run) {
    return run.equals(ownRun);
  }

  Path lockFile() {
    String user = SnapshotFileName.slug(System.getProperty("user.name", ""));
    return directory.resolve("." + service + "_" + user + ".lock");
  }

  static long bytesOf(List<Stored> files) {
    return files.stream().mapToLong(Stored::bytes).sum();
  }

  private Snapshot finish(Merger merger) {
    Snapshot snapshot = merger.snapshot();
    if (withholds) {
      snapshot.summary().withholdBuiltText();
    }
    return snapshot;
  }

  private void create() throws SnapshotFileException {
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory, OwnerOnlyPermissions.folder(directory));
      }
    } catch (IOException e) {
      throw new SnapshotFileException(directory, e);
    }
    if (!Files.isWritable(directory)) {
      throw new SnapshotFileException(directory, "the folder is not writable");
    }
  }

  private void deleteOldest(long maxBytes) throws SnapshotFileException {
    List<Stored> files = list();
    long bytes = bytesOf(files);
    for (int i = 0; i < files.size() - 1 && bytes > maxBytes; i++) {
      delete(files.get(i).path);
      bytes -= files.get(i).bytes;
    }
  }

  /**
   * Returns the time of the folder's last write by the file system's clock. Just after our own
   * write, that is the file system's current time.
   */
  private long folderClock(List<Stored> files) throws SnapshotFileException {
    try {
      // We set the time of a merged file ourselves, so it says nothing about that clock.
      return files.stream()
          .filter(file -> !file.name.isMerged())
          .mapToLong(Stored::modifiedMillis)
          .reduce(Files.getLastModifiedTime(directory).toMillis(), Math::max);
    } catch (IOException e) {
      throw new SnapshotFileException(directory, e);
    }
  }

  private void deleteAbandoned(long nowMillis) throws SnapshotFileException {
    String ours =
        "." + service + "_*" + SnapshotFile.EXTENSION + ".*" + SnapshotFile.TEMP_EXTENSION;
    for (Path temp : entries(ours)) {
      long written = attributes(temp).map(it -> it.lastModifiedTime().toMillis()).orElse(nowMillis);
      if (nowMillis - written > ABANDONED_MILLIS && Files.isReadable(temp)) {
        delete(temp);
      }
    }
  }

  private List<Path> entries(String glob) throws SnapshotFileException {
    List<Path> paths = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, glob)) {
      entries.forEach(paths::add);
    } catch (IOException e) {
      throw new SnapshotFileException(directory, e);
    }
    return paths;
  }

  /** Empty for what is no regular file, or has just been deleted by another JVM. */
  private static Optional<BasicFileAttributes> attributes(Path path) throws SnapshotFileException {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS))
          .filter(BasicFileAttributes::isRegularFile);
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    } catch (IOException e) {
      throw new SnapshotFileException(path, e);
    }
  }
}

package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes bookmarks: hidden files in which each follower of a snapshot folder, such as the
 * fleet's shipper, records the {@linkplain Part parts} that it has read.
 *
 * <p>A summary cannot be split, so a follower cannot use a merged file that mixes parts it has read
 * with new ones. {@link Compaction} therefore keeps the original files of the new parts until the
 * follower has caught up.
 */
public final class Bookmarks {
  private static final String EXTENSION = ".bookmark";

  static final String GLOB = ".*" + EXTENSION;

  private final List<PartSet> followers = new ArrayList<>();

  /** Reads the bookmarks. An unreadable one is ignored; its follower rewrites it when it starts. */
  Bookmarks(List<Path> files) {
    for (Path file : files) {
      try {
        PartSet taken = new PartSet();
        taken.add(SnapshotFile.open(file).parts());
        followers.add(taken);
      } catch (SnapshotFileException unreadable) {
        // Compaction must go on, or one stray file could make the disk fill up.
      }
    }
  }

  /** Replaces the bookmark of {@code follower}, which is any name that stays the same. */
  public static void write(Path folder, String follower, List<Part> taken)
      throws SnapshotFileException {
    SnapshotFile.write(
        folder.resolve("." + SnapshotFileName.slug(follower) + EXTENSION),
        new Snapshot(taken, new Summary()));
  }

  /** Whether a follower still needs {@code file}, although {@code counted} have all its events. */
  boolean holdBack(SnapshotCandidate file, List<SnapshotCandidate> counted) {
    PartSet own = new PartSet();
    own.add(file.parts());
    return followers.stream()
        .filter(taken -> !taken.touches(file.parts()))
        .anyMatch(
            taken ->
                counted.stream()
                    .map(SnapshotCandidate::parts)
                    .anyMatch(merged -> own.touches(merged) && taken.touches(merged)));
  }
}

package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Hidden files in which the followers of a folder, such as the fleet's shipper, say which pieces
 * they have taken. A summary cannot be split, so a follower that was away has no use for a merged
 * file of taken and new pieces: the files of the new ones must wait for it.
 */
public final class Bookmarks {
  private static final String EXTENSION = ".bookmark";

  static final String GLOB = ".*" + EXTENSION;

  private final List<PartSet> followers = new ArrayList<>();

  /** One that cannot be read holds nothing back. Its follower writes it anew when it starts. */
  Bookmarks(List<Path> files) {
    for (Path file : files) {
      try {
        PartSet taken = new PartSet();
        taken.add(SnapshotFile.open(file).parts());
        followers.add(taken);
      } catch (SnapshotFileException unreadable) {
        // Merging goes on, or a stray file could fill the disk.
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

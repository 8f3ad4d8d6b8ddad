package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.Figures;
import java.io.IOException;
import java.util.List;

/**
 * A snapshot that may go into a {@link SnapshotSelection}. Only the list of what it covers is in
 * memory; the summary is loaded on demand.
 *
 * @param name what to call it in a message: a path, or a JVM
 */
public record SnapshotCandidate(String name, List<Part> parts, Loader loader) {
  /** Fetches the whole snapshot. A failure's message names the input and the cause. */
  public interface Loader {
    Snapshot load() throws IOException;
  }

  public static SnapshotCandidate of(String name, Snapshot snapshot) {
    return new SnapshotCandidate(name, snapshot.parts(), () -> snapshot);
  }

  public Figures total() {
    return parts.stream().map(Part::total).reduce(Figures.ZERO, Figures::plus);
  }

  public long fromMillis() {
    return parts.stream().mapToLong(Part::fromMillis).min().orElse(0);
  }

  public long toMillis() {
    return parts.stream().mapToLong(Part::toMillis).max().orElse(0);
  }

  long pieces() {
    return parts.stream().mapToLong(Part::pieces).sum();
  }
}

package dev.logcensus.snapshot;

import dev.logcensus.summary.Figures;
import java.io.IOException;
import java.util.List;

/**
 * A snapshot that may go into a {@link Selection}. Only its parts are in memory.
 *
 * @param name what to call it in a message: a path, or a JVM
 */
public record Candidate(String name, List<Part> parts, Loader loader) {
  /** Fetches the whole snapshot. A failure's message names the input and the cause. */
  public interface Loader {
    Snapshot load() throws IOException;
  }

  public static Candidate of(String name, Snapshot snapshot) {
    return new Candidate(name, snapshot.parts(), () -> snapshot);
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

package dev.logcensus.internal.rules;

import java.nio.file.Path;
import java.time.Duration;

/**
 * The rules' settings for snapshots: where they are written, how often, and the age and total size
 * at which old ones are deleted.
 */
public record SnapshotSettings(Path directory, Duration interval, Duration keep, long maxBytes) {
  static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(1);
  static final Duration DEFAULT_KEEP = Duration.ofDays(31);
  static final long DEFAULT_MAX_BYTES = 256L << 20;
}

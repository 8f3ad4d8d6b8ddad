package dev.logcensus.fleet.batch;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import org.jspecify.annotations.Nullable;

/** Keeps names and snapshots to sizes that MBeans and Kafka records can take. */
public final class SizeLimits {
  /** Replaces a missing name, and all names beyond a limit. */
  public static final String OTHER = "other";

  /** Under the 1 MiB that a broker takes by default, with room for headers. */
  public static final int RECORD_BYTES = 1_000_000;

  private static final int MAX_NAME = 100;

  private SizeLimits() {}

  /** Returns the name of a service or an instance, made printable and cut to 100 characters. */
  public static String name(@Nullable String raw) {
    if (raw == null || raw.isBlank()) {
      return OTHER;
    }
    String printable = Printable.of(raw.substring(0, Math.min(raw.length(), MAX_NAME)).strip());
    return printable.substring(0, Math.min(printable.length(), MAX_NAME));
  }

  /**
   * Encodes a snapshot to fit one Kafka record. If necessary the lightest rows are evicted; totals
   * stay exact and bounds true.
   */
  public static byte[] encode(Snapshot snapshot) {
    byte[] encoded = SnapshotCodec.encode(snapshot);
    for (long room = 8L * RECORD_BYTES; encoded.length > RECORD_BYTES && room > 0; room /= 2) {
      Summary smaller = snapshot.summary().copy();
      smaller.compact(room, room / 8);
      if (room < RECORD_BYTES) {
        smaller.forgetEvictedIds();
      }
      encoded = SnapshotCodec.encode(new Snapshot(snapshot.parts(), smaller));
    }
    return encoded;
  }
}

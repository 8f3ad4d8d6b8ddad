package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.SummaryCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Converts snapshots to and from a form that a fuzzer can usefully mutate. It has no header,
 * compression or checksum, only one byte for the length of the parts, the parts, and the summary.
 */
public final class Unframed {
  private static final int PARTS_LENGTH_AT = 12;
  private static final int PARTS_AT = 20;

  private Unframed() {}

  public static byte[] of(Snapshot snapshot) {
    byte[] file = SnapshotCodec.encode(snapshot);
    int parts = ByteBuffer.wrap(file).getInt(PARTS_LENGTH_AT);
    byte[] summary = SummaryCodec.encode(snapshot.summary(), true);
    ByteBuffer unframed = ByteBuffer.allocate(1 + parts + summary.length);
    return unframed.put((byte) parts).put(file, PARTS_AT, parts).put(summary).array();
  }

  public static byte[] toFile(byte[] unframed) {
    if (unframed.length == 0) {
      return unframed;
    }
    int end = Math.min(unframed.length, 1 + Byte.toUnsignedInt(unframed[0]));
    return SnapshotCodec.frame(
        Arrays.copyOfRange(unframed, 1, end), Arrays.copyOfRange(unframed, end, unframed.length));
  }
}

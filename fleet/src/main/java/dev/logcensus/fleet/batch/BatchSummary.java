package dev.logcensus.fleet.batch;

import java.io.Serializable;
import java.util.List;

/**
 * The result of summarizing a batch, which is all that is sent on to the merge bolt. Snapshots are
 * encoded.
 *
 * @param onTime a snapshot of raw events for each service, with a part for each instance
 * @param late the same for the events that were late
 * @param shipped the JVMs' own snapshots, with the fleet's weights
 */
public record BatchSummary(
    OffsetRange span,
    List<byte[]> onTime,
    List<byte[]> late,
    List<Batch.BatchRecord> shipped,
    List<DeadLetter> deadLetters)
    implements Serializable {}

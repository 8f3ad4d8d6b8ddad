package dev.logcensus.fleet.merge;

import dev.logcensus.fleet.batch.DeadLetter;
import java.util.List;

/**
 * The fleet's state and the output since the previous checkpoint, which must be stored in one
 * transaction.
 */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
public record Checkpoint(byte[] state, List<ServiceResult> results, List<DeadLetter> deadLetters) {}

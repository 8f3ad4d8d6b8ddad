package dev.logcensus.fleet.merge;

import dev.logcensus.fleet.batch.DeadLetter;
import java.util.List;

/** What must be stored together or not at all. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Checkpoint(byte[] state, List<Result> results, List<DeadLetter> deadLetters) {}

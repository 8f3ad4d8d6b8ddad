package dev.logcensus.fleet.merge;

/** One record of the results topic: what one service added between two checkpoints. */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
public record ServiceResult(String service, boolean isLate, long millis, byte[] snapshot) {}

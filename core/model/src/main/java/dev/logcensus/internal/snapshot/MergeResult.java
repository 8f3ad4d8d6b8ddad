package dev.logcensus.internal.snapshot;

/** The result of merging snapshots: their sum, and which of the inputs it includes. */
public record MergeResult(Snapshot snapshot, SnapshotSelection selection) {}

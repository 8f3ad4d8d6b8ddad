package dev.logcensus.internal.snapshot;

/** The sum of some snapshots, and which of them it counts. */
public record MergeResult(Snapshot snapshot, SnapshotSelection selection) {}

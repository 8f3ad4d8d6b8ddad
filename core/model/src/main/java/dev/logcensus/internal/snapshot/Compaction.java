package dev.logcensus.internal.snapshot;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.logcensus.internal.snapshot.SnapshotFolder.Stored;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass that merges a service's old snapshot files into files for longer periods, so that the
 * folder stays small. {@link SnapshotFolder} runs it.
 */
final class Compaction {
  /*
   * There is no journal. A merged file is written beside those it contains, and readers count a
   * contained file once, so the folder is correct at every moment. A later pass, in any JVM,
   * deletes the contained files; the delay lets a reader that has not seen the merged file finish.
   * Periods nest, and one JVM merges at a time, so two merged files never partly overlap.
   */

  /**
   * Once a period of {@code periodMillis} is {@code ageMillis} old, its files are merged into one
   * for each run (one life of a JVM). With {@code mixesDeadRuns}, runs that have ended share a
   * file.
   */
  private record Tier(long periodMillis, long ageMillis, boolean mixesDeadRuns) {
    Tier withoutDelay() {
      return new Tier(periodMillis, 0, mixesDeadRuns);
    }
  }

  private record Period(long endMillis, Tier tier) {
    boolean holdsEndOf(Stored file) {
      return isReachedBy(file) && file.name().toMillis() < endMillis;
    }

    /**
     * Whether the file overlaps this period. That includes a coarser file that ends later, and may
     * contain some of this period's files.
     */
    boolean isReachedBy(Stored file) {
      return file.name().fromMillis() < endMillis
          && file.name().toMillis() >= endMillis - tier.periodMillis;
    }
  }

  private static final long MINUTE = 60_000;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;

  /** With an interval of a minute, a month is at most 70 + 36 + 66 + 29 files. */
  private static final List<Tier> TIERS =
      List.of(
          new Tier(MINUTE, 5 * MINUTE, false),
          new Tier(10 * MINUTE, HOUR, false),
          new Tier(HOUR, 6 * HOUR, true),
          new Tier(DAY, 2 * DAY, true));

  private static final long READERS_GRACE_MILLIS = MINUTE;
  private static final long MIN_SILENCE_MILLIS = 10 * MINUTE;

  private final SnapshotFolder folder;
  private final long intervalMillis;
  private final long ownMillis;
  private final long nowMillis;
  private final BooleanSupplier shouldYield;
  private final Map<String, Long> lastWriteByRun = new HashMap<>();
  private @Nullable SnapshotFileException damage;
  private boolean wasDeferred;

  /**
   * The age of this JVM's files is measured from {@code ownMillis}, and that of all others from
   * {@code nowMillis}.
   */
  Compaction(
      SnapshotFolder folder,
      long intervalMillis,
      long ownMillis,
      long nowMillis,
      BooleanSupplier shouldYield) {
    this.folder = folder;
    this.intervalMillis = intervalMillis;
    this.ownMillis = ownMillis;
    this.nowMillis = nowMillis;
    this.shouldYield = shouldYield;
  }

  /**
   * Runs the pass. A damaged file is left in place, and reported by an exception after the other
   * files have been compacted.
   */
  void run(long maxBytes) throws SnapshotFileException {
    List<Stored> files = folder.list();
    files.forEach(file -> lastWriteByRun.put(file.name().run(), file.name().toMillis()));
    if (SnapshotFolder.bytesOf(files) <= maxBytes && periodsToMerge(files, TIERS).isEmpty()) {
      return;
    }
    Path lockFile = folder.lockFile();
    // Closing any channel to the file drops the whole process's lock, so copies of this class in
    // different class loaders must take turns.
    synchronized (lockFile.toAbsolutePath().toString().intern()) {
      try (FileChannel lock =
          FileChannel.open(lockFile, Set.of(CREATE, WRITE), OwnerOnlyPermissions.file(lockFile))) {
        wasDeferred = lock.tryLock() == null;
        if (!wasDeferred) {
          compactAll(maxBytes);
        }
      } catch (SnapshotFileException e) {
        // Another JVM has just deleted a file for its age.
        if (!e.isMissing()) {
          throw e;
        }
      } catch (IOException e) {
        throw new SnapshotFileException(lockFile, e);
      }
    }
    if (damage != null) {
      throw damage;
    }
  }

  /** Whether the pass was skipped or cut short, so that a later one may still free space. */
  boolean wasDeferred() {
    return wasDeferred;
  }

  private void compactAll(long maxBytes) throws IOException {
    List<Stored> files = folder.list();
    for (Period period : periodsToMerge(files, TIERS)) {
      compact(period, files, READERS_GRACE_MILLIS);
      if (mustStop()) {
        return;
      }
    }
    // When the folder is over its size limit, time resolution is given up before any events are:
    // each period is merged as soon as it ends.
    List<Tier> withoutDelay = new ArrayList<>(TIERS);
    files = folder.list();
    for (int i = 0; i < TIERS.size(); i++) {
      withoutDelay.set(i, TIERS.get(i).withoutDelay());
      for (Period period : periodsToMerge(files, withoutDelay)) {
        if (SnapshotFolder.bytesOf(files) <= maxBytes || mustStop()) {
          return;
        }
        compact(period, files, 0);
        compact(period, folder.list(), 0);
        files = folder.list();
      }
    }
  }

  /** Deletes the files of a period that others contain and nobody needs, and merges the rest. */
  private void compact(Period period, List<Stored> files, long graceMillis) throws IOException {
    Map<SnapshotCandidate, Stored> opened =
        open(files.stream().filter(period::isReachedBy).toList());
    SnapshotSelection selection = SnapshotSelection.of(opened.keySet(), TimeRange.ALL);
    List<Stored> counted = selection.counted().stream().map(opened::get).toList();
    if (counted.stream().noneMatch(file -> isFreshlyMerged(file, graceMillis))) {
      Bookmarks bookmarks = folder.bookmarks();
      for (SnapshotCandidate duplicate : selection.duplicates()) {
        if (!bookmarks.holdBack(duplicate, selection.counted())) {
          folder.delete(requireNonNull(opened.get(duplicate)).path());
        }
      }
    }
    for (List<Stored> group : groups(counted, period)) {
      Merger merger = new Merger();
      for (Stored file : group) {
        merger.add(SnapshotFile.read(file.path()));
      }
      folder.writeMerged(merger, nowMillis);
    }
  }

  private Map<SnapshotCandidate, Stored> open(List<Stored> files) throws SnapshotFileException {
    Map<SnapshotCandidate, Stored> opened = new HashMap<>();
    for (Stored file : files) {
      try {
        opened.put(SnapshotFile.open(file.path()), file);
      } catch (SnapshotFileException e) {
        if (e.isDamage()) {
          damage = e;
        } else if (!e.isMissing()) {
          throw e;
        }
      }
    }
    return opened;
  }

  /** Returns the periods that have files to merge, the oldest first. */
  private List<Period> periodsToMerge(List<Stored> files, List<Tier> tiers) {
    Map<Period, List<Stored>> periods = new LinkedHashMap<>();
    for (Stored file : files) {
      periodOf(file, tiers)
          .ifPresent(period -> periods.computeIfAbsent(period, it -> new ArrayList<>()).add(file));
    }
    periods.entrySet().removeIf(period -> groups(period.getValue(), period.getKey()).isEmpty());
    return List.copyOf(periods.keySet());
  }

  /** Returns the longest period around the file's end that is old enough. */
  private Optional<Period> periodOf(Stored file, List<Tier> tiers) {
    long now = folder.isOwnRun(file.name().run()) ? ownMillis : nowMillis;
    Period longest = null;
    for (Tier tier : tiers) {
      long end = (Math.floorDiv(file.name().toMillis(), tier.periodMillis) + 1) * tier.periodMillis;
      boolean gains = tier.mixesDeadRuns || tier.periodMillis > intervalMillis;
      if (gains && now - end >= tier.ageMillis) {
        longest = new Period(end, tier);
      }
    }
    return Optional.ofNullable(longest);
  }

  /**
   * Groups the files to merge. A live run's files are not mixed with others, so that they still say
   * which instance logged each statement.
   */
  private List<List<Stored>> groups(List<Stored> files, Period period) {
    Map<String, List<Stored>> byRun =
        files.stream()
            .filter(period::holdsEndOf)
            .collect(
                groupingBy(
                    file -> {
                      String run = file.name().run();
                      return period.tier.mixesDeadRuns && isDead(run)
                          ? SnapshotFileName.MIXED
                          : run;
                    }));
    return byRun.values().stream().filter(group -> group.size() > 1).toList();
  }

  /**
   * Guesses whether a run has ended; a wrong guess loses no event. A live run writes files even
   * while it logs nothing.
   */
  private boolean isDead(String run) {
    long silence = nowMillis - lastWriteByRun.getOrDefault(run, nowMillis);
    return !folder.isOwnRun(run) && silence > Math.max(MIN_SILENCE_MILLIS, 3 * intervalMillis);
  }

  private boolean isFreshlyMerged(Stored file, long graceMillis) {
    return file.name().isMerged() && Math.abs(nowMillis - file.modifiedMillis()) < graceMillis;
  }

  private boolean mustStop() {
    wasDeferred = shouldYield.getAsBoolean();
    return wasDeferred;
  }
}

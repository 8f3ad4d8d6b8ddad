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

/** One pass of merging a service's old files into coarser ones. */
final class Compaction {
  /* There is no journal. A merged file is written beside those it contains, and readers count a
   * contained file once, so the folder is right at every moment. A later pass, in any JVM, deletes
   * what is contained; the delay lets a reader finish who has not seen the merged file. Periods
   * nest, and one JVM merges at a time, so two merged files never overlap in part. */

  /** Periods of this length become one file for each run, once they ended this long ago. */
  private record Tier(long periodMillis, long ageMillis, boolean mixesDeadRuns) {
    Tier hurried() {
      return new Tier(periodMillis, 0, mixesDeadRuns);
    }
  }

  private record Period(long endMillis, Tier tier) {
    boolean holdsEndOf(Stored file) {
      return isReachedBy(file) && file.name().toMillis() < endMillis;
    }

    /** Also by a coarser file that ends later, and may contain some of this period's. */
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
  private static final long LEAST_SILENCE_MILLIS = 10 * MINUTE;

  private final SnapshotFolder folder;
  private final long intervalMillis;
  private final long ownMillis;
  private final long nowMillis;
  private final BooleanSupplier isWantedElsewhere;
  private final Map<String, Long> lastHeardOf = new HashMap<>();
  private @Nullable SnapshotFileException damage;
  private boolean wasPutOff;

  /** This run's files age by {@code ownMillis}, and all others by {@code nowMillis}. */
  Compaction(
      SnapshotFolder folder,
      long intervalMillis,
      long ownMillis,
      long nowMillis,
      BooleanSupplier isWantedElsewhere) {
    this.folder = folder;
    this.intervalMillis = intervalMillis;
    this.ownMillis = ownMillis;
    this.nowMillis = nowMillis;
    this.isWantedElsewhere = isWantedElsewhere;
  }

  /** A damaged file is left where it is, and thrown once the others have been dealt with. */
  void run(long maxBytes) throws SnapshotFileException {
    List<Stored> files = folder.list();
    files.forEach(file -> lastHeardOf.put(file.name().run(), file.name().toMillis()));
    if (SnapshotFolder.bytesOf(files) <= maxBytes && untidy(files, TIERS).isEmpty()) {
      return;
    }
    Path lockFile = folder.lockFile();
    // Closing any channel drops the whole process's lock, so copies of this class must take turns.
    synchronized (lockFile.toAbsolutePath().toString().intern()) {
      try (FileChannel lock =
          FileChannel.open(lockFile, Set.of(CREATE, WRITE), OwnerOnlyPermissions.file(lockFile))) {
        wasPutOff = lock.tryLock() == null;
        if (!wasPutOff) {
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

  /** Whether merging is yet to make the room that it can. */
  boolean wasPutOff() {
    return wasPutOff;
  }

  private void compactAll(long maxBytes) throws IOException {
    List<Stored> files = folder.list();
    for (Period period : untidy(files, TIERS)) {
      compact(period, files, READERS_GRACE_MILLIS);
      if (mustStop()) {
        return;
      }
    }
    // Short of room, detail goes before any event does: each period is merged as soon as it ends.
    List<Tier> hurried = new ArrayList<>(TIERS);
    files = folder.list();
    for (int i = 0; i < TIERS.size(); i++) {
      hurried.set(i, TIERS.get(i).hurried());
      for (Period period : untidy(files, hurried)) {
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

  /** The periods in which some files belong together, the oldest first. */
  private List<Period> untidy(List<Stored> files, List<Tier> tiers) {
    Map<Period, List<Stored>> periods = new LinkedHashMap<>();
    for (Stored file : files) {
      periodOf(file, tiers)
          .ifPresent(period -> periods.computeIfAbsent(period, it -> new ArrayList<>()).add(file));
    }
    periods.entrySet().removeIf(period -> groups(period.getValue(), period.getKey()).isEmpty());
    return List.copyOf(periods.keySet());
  }

  /** The longest period around the file's end that is old enough. */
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

  /** The files to merge. A live run keeps files of its own, which say whose each statement was. */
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

  /** A guess, and a wrong one loses no event. A live run writes also while it logs nothing. */
  private boolean isDead(String run) {
    long silence = nowMillis - lastHeardOf.getOrDefault(run, nowMillis);
    return !folder.isOwnRun(run) && silence > Math.max(LEAST_SILENCE_MILLIS, 3 * intervalMillis);
  }

  private boolean isFreshlyMerged(Stored file, long graceMillis) {
    return file.name().isMerged() && Math.abs(nowMillis - file.modifiedMillis()) < graceMillis;
  }

  private boolean mustStop() {
    wasPutOff = isWantedElsewhere.getAsBoolean();
    return wasPutOff;
  }
}

package dev.logcensus.internal.snapshot;

import static dev.logcensus.internal.snapshot.Snapshots.MINUTE;
import static dev.logcensus.internal.snapshot.Snapshots.START;
import static dev.logcensus.internal.snapshot.Snapshots.events;
import static dev.logcensus.internal.snapshot.Snapshots.pieces;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.rules.SnapshotSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactionTest {
  private static final int HOUR = 60;
  private static final int DAY = 24 * HOUR;

  @TempDir Path path;
  private Duration keep = Duration.ofDays(31);
  private long maxBytes = 256 << 20;

  @Test
  void aMonthWithRestartsStaysSmallAndWhole() throws IOException {
    int minute = 0;
    while (minute < 30 * DAY) {
      int step = minute < 29 * DAY ? 6 * HOUR : minute < 30 * DAY - 2 * HOUR ? 20 : 1;
      int run = minute / (11 * HOUR);
      store(pieces(run, minute, minute + step));
      minute += step;
      tidy(run, minute);
    }
    tidy(99, minute + 1);

    MergeResult merged = merge();
    assertThat(events(merged.snapshot())).isEqualTo(10L * minute);
    assertThat(merged.snapshot().coveredMillis()).isEqualTo(minute * MINUTE);
    assertThat(merged.snapshot().parts()).hasSize(66);
    assertThat(merged.selection().overlaps()).isEmpty();
    assertThat(files()).hasSizeLessThan(145).anyMatch(file -> file.toString().contains("_mixed_"));
  }

  @Test
  void replacedFilesStayAMinuteForReadersAndAnyJvmDeletesThem() throws IOException {
    storeMinutes(1, 0, 9);

    tidy(1, 70);
    assertThat(files()).hasSize(10);
    assertThat(events(merge().snapshot())).isEqualTo(90);
    tidy(1, 70);
    assertThat(files()).hasSize(10);

    tidy(2, 71);
    assertThat(files()).hasSize(1);
    assertThat(SnapshotFile.read(files().get(0)).parts()).isEqualTo(pieces(1, 0, 9).parts());
  }

  @Test
  void liveRunsKeepFilesOfTheirOwn() throws IOException {
    for (int run = 1; run <= 4; run++) {
      storeMinutes(run, 0, 3);
    }
    store(pieces(2, 8 * HOUR - 1, 8 * HOUR));

    tidy(1, 8 * HOUR);
    tidy(1, 8 * HOUR + 1);

    assertThat(merge().selection().counted())
        .extracting(input -> input.parts().stream().map(part -> part.source().run()).toList())
        .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(2L), List.of(3L, 4L));
  }

  @Test
  void leftoversOfAnInterruptedPassAreNeverMergedAgain() throws IOException {
    storeMinutes(1, 0, 3);
    storeMinutes(2, 0, 3);
    Snapshot wholeDay = pieces(1, 0, 10 * HOUR);
    SnapshotFile.write(path.resolve(SnapshotFileName.ofMerged("shop", wholeDay)), wholeDay);

    tidy(3, 11 * HOUR);

    assertThat(merge().selection().overlaps()).isEmpty();
    assertThat(events(merge().snapshot())).isEqualTo(6030);
  }

  @Test
  void passesThatStopAtAnyPointUnderAClockThatJumpsLoseNothing() throws IOException {
    Random random = new Random(11);
    for (int minute = 0; minute < 3 * DAY; minute += HOUR / 2) {
      int run = minute / (5 * HOUR);
      store(pieces(run, minute, minute + HOUR / 2));
      long now = START + (minute + random.nextInt(2 * DAY) - HOUR) * MINUTE;
      folder(random.nextInt(15)).tidy(now, random::nextBoolean);

      SnapshotSelection seen =
          SnapshotFiles.read(List.of(path), it -> SnapshotSelection.of(it, TimeRange.ALL));
      assertThat(seen.overlaps()).isEmpty();
      assertThat(seen.counted().stream().mapToLong(input -> input.total().events()).sum())
          .isEqualTo(10L * (minute + HOUR / 2));
    }
  }

  @Test
  void shortOfRoomDetailGoesFirstAndThenTheOldestEvents() throws IOException {
    storeMinutes(1, 0, 39);
    long each = Files.size(files().get(0));

    maxBytes = 15 * each;
    tidy(1, 39);
    assertThat(bytes()).isLessThanOrEqualTo(maxBytes);
    assertThat(events(merge().snapshot())).isEqualTo(390);

    maxBytes = 4 * each;
    tidy(1, 39);
    assertThat(bytes()).isLessThanOrEqualTo(maxBytes);
    assertThat(merge().snapshot().toMillis()).isEqualTo(START + 39 * MINUTE);
  }

  @Test
  void onlyTheServicesOwnFilesAreEverDeleted() throws IOException {
    Path ours = store(pieces(1, 0, 1));
    Path abandoned = path.resolve("." + ours.getFileName() + ".1.tmp");
    Files.setLastModifiedTime(Files.createFile(abandoned), FileTime.fromMillis(0));
    List<Path> others =
        List.of(
            Files.createFile(path.resolve("." + ours.getFileName() + ".2.tmp")),
            Files.copy(ours, path.resolve("shop_before-deploy.lcs")),
            Files.copy(ours, path.resolve(SnapshotFileName.ofInterval("shop-2", pieces(1, 0, 1)))),
            Files.copy(ours, path.resolve(ours.getFileName() + ".bak")));
    keep = Duration.ofHours(1);
    maxBytes = 1;

    tidy(1, 3 * HOUR);

    try (Stream<Path> left = Files.list(path)) {
      assertThat(left).containsExactlyInAnyOrderElementsOf(others);
    }
    assertThat(Stream.of("a/b", "a_b", "A-b", "a-b", "", "..").map(SnapshotFileName::slug))
        .doesNotHaveDuplicates()
        .allMatch(slug -> slug.matches("[a-z0-9][a-z0-9-]*"));
  }

  @Test
  void aDamagedFileIsNamedAndLeftWhileTheRestAreMerged() throws IOException {
    storeMinutes(1, 0, 4);
    Path damaged = Files.write(files().get(1), new byte[] {'L'});

    assertThatThrownBy(() -> tidy(1, 70)).hasMessageStartingWith(damaged + ": truncated");
    assertThatThrownBy(() -> tidy(1, 71)).isInstanceOf(SnapshotFileException.class);

    Files.delete(damaged);
    assertThat(files()).hasSize(1);
    assertThat(events(merge().snapshot())).isEqualTo(30);
  }

  @Test
  void aJvmWhoseClockIsFortyDaysAheadLeavesTheHistoryOfOthersAsItIs() throws IOException {
    int today = (int) Math.floorDiv(System.currentTimeMillis() - START, MINUTE);
    storeMinutesUpTo(1, today, 9);
    List<Path> history = files();
    int ahead = today + 40 * DAY;
    storeMinutesUpTo(2, ahead, 1);

    // As a file server does, the folder stamps files 40 days behind the clock of that JVM.
    tidy(2, ahead);

    assertThat(events(merge().snapshot())).isEqualTo(100);
    assertThat(files()).containsAll(history);
  }

  @Test
  void filesOfOthersAreMergedAndExpireByTheClockOfTheFolder() throws IOException {
    int today = (int) Math.floorDiv(System.currentTimeMillis() - START, MINUTE);
    int folderToday = today - 40 * DAY;
    storeMinutesUpTo(1, folderToday, 9);
    List<Path> history = files();
    storeMinutesUpTo(3, folderToday - 32 * DAY, 1);
    FileTime folderTime = FileTime.fromMillis(START + folderToday * MINUTE);

    for (Path file : files()) {
      Files.setLastModifiedTime(file, folderTime);
    }
    Files.setLastModifiedTime(path, folderTime);

    tidy(2, today);

    assertThat(files()).isEqualTo(history);
  }

  /** For minutes that may lie before the usual start. */
  private void storeMinutesUpTo(int run, int end, int count) throws IOException {
    for (int piece = 0; piece < count; piece++) {
      Snapshot usual = pieces(run, piece, piece + 1L);
      Part part = usual.parts().get(0);
      long shift = (end - count) * MINUTE;
      Part moved =
          new Part(
              part.source(),
              part.sequence(),
              piece,
              piece + 1L,
              part.fromMillis() + shift,
              part.toMillis() + shift,
              part.total());
      store(new Snapshot(List.of(moved), usual.summary()));
    }
  }

  private void storeMinutes(int run, int from, int to) throws IOException {
    for (int minute = from; minute < to; minute++) {
      store(pieces(run, minute, minute + 1L));
    }
  }

  private Path store(Snapshot snapshot) throws IOException {
    Path file = path.resolve(SnapshotFileName.ofInterval("shop", snapshot));
    return Files.write(file, SnapshotCodec.encode(snapshot));
  }

  private void tidy(int run, int minute) throws IOException {
    folder(run).tidy(START + minute * MINUTE, () -> false);
  }

  private SnapshotFolder folder(int run) {
    var settings = new SnapshotSettings(path, Duration.ofMinutes(1), keep, maxBytes);
    return new SnapshotFolder(settings, new Source("shop", "pod-" + run, run), false);
  }

  private MergeResult merge() throws IOException {
    return SnapshotFiles.merge(List.of(path), TimeRange.ALL);
  }

  private long bytes() throws IOException {
    return files().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(".lcs")).sorted().toList();
    }
  }
}

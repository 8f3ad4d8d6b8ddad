package dev.logcensus.internal.snapshot;

import static dev.logcensus.internal.snapshot.Snapshots.events;
import static dev.logcensus.internal.snapshot.Snapshots.pieces;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFilesTest {
  @TempDir Path folder;

  @Test
  void readsToAnyDepthUnderAnyNameAndPassesOverTheRest() throws IOException {
    Path inner = Files.createDirectories(folder.resolve("a/b"));
    SnapshotFile.write(folder.resolve("one.lcs"), pieces(1, 0, 1));
    SnapshotFile.write(inner.resolve("before deploy"), pieces(2, 0, 2));
    Files.createSymbolicLink(inner.resolve("loop"), folder);
    Files.writeString(folder.resolve("notes.txt"), "hello");
    Files.writeString(folder.resolve(".two.lcs.123.tmp"), "LCENSUS\n");
    Files.writeString(folder.resolve("._one.lcs"), "from a Mac");

    assertThat(events(merge(folder, folder.resolve("one.lcs")))).isEqualTo(30);
    assertThat(Files.getPosixFilePermissions(folder.resolve("one.lcs")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void damageInAFolderNamesTheFileAndTheCause() throws IOException {
    SnapshotFile.write(folder.resolve("good.lcs"), pieces(1, 0, 1));
    byte[] good = SnapshotCodec.encode(pieces(1, 1, 2));
    byte[] flipped = good.clone();
    flipped[40] ^= 1;
    byte[] newer = good.clone();
    newer[11] = 3;
    byte[] huge = good.clone();
    huge[16] = 0x7f;

    assertRefused("bad.lcs", new byte[0], "truncated: the file is empty");
    assertRefused("bad.lcs", new byte[500], "not a logcensus snapshot");
    assertRefused("renamed", Arrays.copyOf(good, 50), "truncated: 50 bytes");
    assertRefused("bad.lcs", Arrays.copyOf(good, 5000), "corrupt: longer than");
    assertRefused("bad.lcs", flipped, "corrupt: the checksum");
    assertRefused("bad.lcs", newer, "format version 3");
    assertRefused("bad.lcs", huge, "corrupt: its header claims");
  }

  @Test
  void damageInAFolderFailsOnlyThoseWhoAskForItsTime() throws IOException {
    Snapshot old = pieces(1, 0, 1);
    Snapshot recent = pieces(1, 1140, 1150);
    SnapshotFile.write(folder.resolve("recent.lcs"), recent);
    byte[] truncated = Arrays.copyOf(SnapshotCodec.encode(old), 50);
    Files.write(folder.resolve(SnapshotFileName.ofInterval("shop", old)), truncated);
    Path renamed = Files.write(folder.resolve("saved.lcs"), truncated);
    Files.setLastModifiedTime(renamed, FileTime.fromMillis(old.toMillis()));

    TimeRange lately = new TimeRange(recent.fromMillis(), Long.MAX_VALUE);
    assertThat(events(SnapshotFiles.merge(List.of(folder), lately).snapshot())).isEqualTo(100);
    assertThatThrownBy(() -> merge(folder)).hasMessageContaining("truncated: 50 bytes");
    assertThatThrownBy(() -> SnapshotFiles.merge(List.of(renamed), lately))
        .hasMessageContaining("saved.lcs: truncated");
  }

  @Test
  void aMissingPathOrAnEmptyFolderIsAnError() {
    assertThatThrownBy(() -> merge(folder)).hasMessage(folder + ": no snapshots in this folder");
    assertThatThrownBy(() -> merge(folder.resolve("x")))
        .hasMessage(folder.resolve("x") + ": no such file or folder");
  }

  @Test
  void startsAfreshWhenFilesAreCompactedUnderTheReader() throws IOException {
    SnapshotFile.write(folder.resolve("1.lcs"), pieces(1, 0, 1));
    SnapshotFile.write(folder.resolve("2.lcs"), pieces(1, 1, 2));

    MergeResult merged =
        SnapshotFiles.read(
            List.of(folder),
            inputs -> {
              SnapshotFile.write(folder.resolve("both.lcs"), pieces(1, 0, 2));
              Files.deleteIfExists(folder.resolve("2.lcs"));
              return SnapshotSelection.of(inputs, TimeRange.ALL).merge();
            });

    assertThat(events(merged.snapshot())).isEqualTo(20);
  }

  private void assertRefused(String name, byte[] bytes, String cause) throws IOException {
    Path file = Files.write(folder.resolve(name), bytes);
    assertThatThrownBy(() -> merge(folder)).hasMessageStartingWith(file + ": " + cause);
    Files.delete(file);
  }

  private static Snapshot merge(Path... paths) throws IOException {
    return SnapshotFiles.merge(List.of(paths), TimeRange.ALL).snapshot();
  }
}

package dev.logcensus.fleet.ship;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboxTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  @Test
  void eachFileGoesOnceAcrossRestarts() throws IOException {
    write(0, 1);
    assertThat(send()).containsExactly("0-1.lcs");
    write(1, 2);
    assertThat(send()).containsExactly("1-2.lcs");
    write(0, 2);
    assertThat(send()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void filesThatTheJvmMergesDuringAnOutageStillGoOneByOne() throws IOException {
    Path sent = write(0, 1);
    send();
    Path unsent = write(1, 2);
    try (Outbox outbox = open()) {
      outbox.fill(Samples.NOW);
    }
    write(0, 2);
    Files.delete(sent);
    Files.delete(unsent);
    assertThat(send()).containsExactly("1-2.lcs");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aMergedFileGoesInPlaceOfItsPartsUnlessOneHasGone() throws IOException {
    write(1, 2);
    write(0, 2);
    write(2, 3);
    assertThat(send()).containsExactly("0-2.lcs", "2-3.lcs");
    write(2, 4);
    write(3, 4);
    assertThat(send()).containsExactly("3-4.lcs");
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatCannotBeSplitIsSentWithAWarning() throws IOException {
    write(0, 1);
    send();
    write(0, 2);
    assertThat(send()).containsExactly("0-2.lcs");
    assertThat(warnings).singleElement().asString().contains("dead letter");
  }

  @Test
  void damageIsNamedAndHoldsUpNothing() throws IOException {
    Files.writeString(folder.resolve("0.lcs"), "junk");
    Files.writeString(Files.createDirectory(folder.resolve(".ship")).resolve("taken"), "junk");
    write(0, 1);
    assertThat(send()).containsExactly("0-1.lcs");
    assertThat(warnings)
        .hasSize(2)
        .allMatch(warning -> warning.contains("not a logcensus snapshot"));
  }

  @Test
  void aDamagedCopyIsSetAside() throws Exception {
    Files.writeString(
        Files.createDirectories(folder.resolve(".ship/outbox")).resolve("0.lcs"), "junk");
    try (Outbox outbox = open();
        Shipper shipper = new Shipper(Samples.settings(), outbox)) {
      assertThatThrownBy(shipper::ship).hasMessageContaining("0.lcs.refused");
      assertThat(shipper.ship()).isZero();
    }
  }

  @Test
  void ofTheRatesOnlySurgesAreSent() throws IOException {
    for (long onset : new long[] {0, Samples.NOW}) {
      Snapshot file = Samples.file(1, 0, 1, Samples.NOW);
      file.summary().surges().add(Samples.DECLINED.id(), new Surges.Surge(90, 3, 30, onset));
      Summary sent = SnapshotCodec.decode(Shipper.record(file)).summary();
      assertThat(sent.surges().of(Samples.DECLINED.id()).isPresent()).isEqualTo(onset > 0);
      assertThat(sent.rows()).isEqualTo(file.summary().rows());
    }
  }

  @ParameterizedTest
  @CsvSource({"shop,shop", "../../etc,_._.._etc", "..,_.", "a.tmp,a_tmp"})
  void aServicesFolderStaysInsideAndVisible(String service, String name) {
    assertThat(ResultSaver.folderOf(service)).isEqualTo(name);
  }

  private Path write(long firstPiece, long endPiece) throws IOException {
    Path file = folder.resolve(firstPiece + "-" + endPiece + ".lcs");
    SnapshotFile.write(file, Samples.file(1, firstPiece, endPiece, Samples.NOW + 1000 * endPiece));
    return file;
  }

  private Outbox open() throws IOException {
    return new Outbox(folder, folder.resolve(".ship"), warnings::add);
  }

  /** One life of a shipper whose broker answers. */
  private List<String> send() throws IOException {
    try (Outbox outbox = open()) {
      outbox.fill(Samples.NOW);
      List<String> names = new ArrayList<>();
      for (Path copy : outbox.waiting()) {
        names.add(copy.getFileName().toString());
        Files.delete(copy);
      }
      return names;
    }
  }
}

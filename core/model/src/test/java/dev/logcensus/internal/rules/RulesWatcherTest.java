package dev.logcensus.internal.rules;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RulesWatcherTest {
  private final RulesWatcher watcher = new RulesWatcher();
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void watchAFile() throws IOException {
    file = save(folder.resolve("rules.yaml"), 5);
    watch(file);
  }

  @Test
  void aSaveInPlaceShowsNeitherItsEmptyNorItsCutState() throws IOException {
    Files.writeString(file, "");
    watcher.poll();
    assertInForce(5);
    save(file, 1);
    watcher.poll();
    assertInForce(5);
    save(file, 10);
    pollTwice();
    assertInForce(10);
  }

  @Test
  void aRenameIsSeenThoughSizeAndTimeAreTheSame() throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Files.move(Files.setLastModifiedTime(save(folder.resolve("new"), 6), time), file, ATOMIC_MOVE);
    pollTwice();
    assertInForce(6);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsAConfigMapSwap() throws IOException {
    Path old = save(Files.createDirectory(folder.resolve("..v1")).resolve("map.yaml"), 7);
    save(Files.createDirectory(folder.resolve("..v2")).resolve("map.yaml"), 8);
    Path data = Files.createSymbolicLink(folder.resolve("..data"), Path.of("..v1"));
    watch(Files.createSymbolicLink(folder.resolve("map.yaml"), Path.of("..data/map.yaml")));
    assertInForce(7);
    Files.move(
        Files.createSymbolicLink(folder.resolve("..tmp"), Path.of("..v2")), data, ATOMIC_MOVE);
    Files.delete(old);
    pollTwice();
    assertInForce(8);
  }

  @Test
  void deletionKeepsTheRulesAndAnUnchangedReturnKeepsTheInstance() throws IOException {
    Rules before = watcher.rules();
    Files.delete(file);
    pollTwice();
    assertThat(watcher.error()).startsWith(file + ": there is no such file");
    assertThat(watcher.rules()).isSameAs(before);
    save(file, 5);
    pollTwice();
    assertInForce(5);
    watcher.reload();
    watch(file);
    assertThat(watcher.rules()).isSameAs(before);
  }

  @Test
  void aBadEditIsReportedUntilItIsMended() throws IOException {
    Rules before = watcher.rules();
    save(file, -1);
    pollTwice();
    pollTwice();
    assertThat(watcher.error()).startsWith(file + ":3: 'weight' must be");
    assertThat(watcher.rules()).isSameAs(before);
    save(file, 9);
    watcher.reload();
    assertInForce(9);
  }

  @Test
  void aMissingSourceKeepsTheRulesUntilItAppears() throws IOException {
    Rules before = watcher.rules();
    Path later = folder.resolve("later.yaml");
    watch(later);
    assertThat(watcher.source()).isEqualTo(later.toString());
    assertThat(watcher.error()).contains("no such file");
    assertThat(watcher.rules()).isSameAs(before);
    save(later, 3);
    pollTwice();
    assertInForce(3);
  }

  @Test
  void noSourceMeansTheDefaults() {
    assertThat(new RulesWatcher().rules()).isSameAs(Rules.DEFAULT);
    watcher.watch(RulesSource.NONE);
    pollTwice();
    assertThat(watcher.rules()).isSameAs(Rules.DEFAULT);
    assertThat(watcher.error()).isEmpty();
  }

  @Test
  void hugeAndDeepFilesAreReported() throws IOException {
    Files.write(file, new byte[(1 << 20) + 1]);
    watcher.reload();
    assertThat(watcher.error()).contains("larger than 1 MB");
    Files.writeString(file, "- ".repeat(20_000));
    watcher.reload();
    assertThat(watcher.error()).contains("Nesting");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPipeIsNotOpened() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    watch(pipe);
    assertThat(watcher.error()).contains("not a regular file");
  }

  private static Path save(Path file, int weight) throws IOException {
    return Files.writeString(file, "types:\n- name: all\n  weight: " + weight);
  }

  private void watch(Path path) {
    watcher.watch(RulesSource.locate(path.toString(), null));
  }

  private void pollTwice() {
    watcher.poll();
    watcher.poll();
  }

  private void assertInForce(long weight) {
    assertThat(watcher.error()).isEmpty();
    assertThat(watcher.rules().classify("a", Level.INFO).weight()).isEqualTo(weight);
  }
}

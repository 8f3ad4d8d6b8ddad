package dev.logcensus.cli.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.logcensus.internal.rules.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnreadableClassTest {
  @TempDir Path folder;
  private LogSettings settings;

  /** A link to nothing cannot be read even by root. */
  @BeforeEach
  void makeClassPath() throws IOException {
    Path classes = folder.resolve("classes");
    Files.createSymbolicLink(
        Files.createDirectories(classes.resolve("shop")).resolve("Cart.class"),
        folder.resolve("gone"));
    settings = LogSettings.of(Rules.DEFAULT, null, List.of(classes));
  }

  @Test
  void aClassThatTheLogNamesEndsTheReading() {
    assertThatIOException()
        .isThrownBy(() -> Logs.snapshotOf(logOf("shop.Cart"), settings))
        .withMessageStartingWith("--classpath: cannot read shop/Cart.class: ");
  }

  @Test
  void anyOtherIsPassedOver() throws IOException {
    assertThat(Logs.snapshotOf(logOf("shop.Till"), settings).summary().totals().sum().events())
        .isEqualTo(5);
  }

  private Path logOf(String logger) throws IOException {
    String line = "2026-03-03 10:15:00.000 [main] INFO  " + logger + " - Cart is full\n";
    return Files.writeString(folder.resolve("app.log"), line.repeat(5));
  }
}

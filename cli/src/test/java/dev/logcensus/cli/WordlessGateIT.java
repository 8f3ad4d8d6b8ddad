package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Releases that log no new words and no more often, and must still fail a gate. */
class WordlessGateIT {
  @TempDir static Path folder;
  private static Path first;

  /** Its argument says what the release has changed. */
  public static final class Release {
    private static final Logger LOG = LoggerFactory.getLogger("com.shop.Orders");

    private Release() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
      Shop.addAppender();
      String payload = "x".repeat(arguments[0].equals("bulky") ? 10_000 : 10);
      for (int i = 0; i < 53; i++) {
        LOG.info("Payload {}", payload);
        charge(new IOException("Card " + i + " was refused"));
      }
      if (arguments[0].equals("refunds")) {
        refund(new IOException("Card " + payload.length() + " was refused"));
      }
    }

    private static void charge(Exception e) {
      LOG.warn(e.getMessage());
    }

    private static void refund(Exception e) {
      LOG.warn(e.getMessage());
    }
  }

  @BeforeAll
  static void runTheFirstRelease() throws IOException {
    first = run("first");
  }

  @Test
  void aMessageThatHasGrownIsUpByBytes() throws IOException {
    Cli diff = Cli.run("diff", first, run("bulky"), "--fail-on", "new,up");

    assertThat(diff.exit()).isEqualTo(1);
    assertThat(diff.out()).contains("Up (1)", "Payload {}", "bytes");
  }

  @Test
  void aSecondMethodThatWarnsIsNewToADiffAndToAKnownFile() throws IOException {
    Path again = run("again");
    Path refunds = run("refunds");
    Path known = folder.resolve("known.txt");
    Cli.run("known", first, "--output", known).succeeds();
    Path withoutCallers =
        Files.writeString(
            folder.resolve("plain.txt"),
            Files.readString(known).replaceAll("(?m)^.* from .*$", ""));

    for (Path older : List.of(first, known)) {
      Cli.run("diff", older, again, "--fail-on", "new").succeeds();
      Cli diff = Cli.run("diff", older, refunds, "--fail-on", "new");
      assertThat(diff.exit()).as("%s", diff).isEqualTo(1);
      assertThat(diff.out())
          .containsOnlyOnce("new caller")
          .containsPattern("new caller: .*Release.refund");
    }
    Cli.run("diff", withoutCallers, again, "--fail-on", "new").succeeds();
  }

  private static Path run(String name) throws IOException {
    return DeployGateIT.run(Release.class, folder, name);
  }
}

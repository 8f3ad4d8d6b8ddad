package dev.logcensus.internal.engine;

import static dev.logcensus.internal.snapshot.Snapshots.events;
import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExitIT {
  @TempDir Path folder;
  private Path rules;

  /** Logs five events, and ends in the way that its second argument names. */
  public static final class App {
    private App() {}

    public static void main(String[] arguments) throws Exception {
      RulesSource source = RulesSource.locate(arguments[0], null);
      Census.User user = () -> source;
      Census.get().join(user);
      log(5);
      switch (arguments[1]) {
        case "stop" -> {
          Census.get().leave(user);
          Census.get().stopIfUnused();
          // Halting skips the shutdown hook, which would write the file too.
          Runtime.getRuntime().halt(0);
        }
        case "signal" -> {
          Runtime.getRuntime().addShutdownHook(new Thread(App::logLate));
          System.out.println("ready");
          Thread.sleep(Long.MAX_VALUE);
        }
        case "hang" -> {
          new Thread(() -> new CompletableFuture<>().join()).start();
          System.exit(0);
        }
        default -> {}
      }
    }

    private static void logLate() {
      LockSupport.parkNanos(200_000_000);
      log(2);
    }

    private static void log(int events) {
      var event = new TestCensus.Event("Tick", null, Map.of());
      for (int i = 0; i < events; i++) {
        Census.get()
            .capture()
            .count("shop", INFO, "Tick", Writes.create(), event, TestCensus.DETAILS);
      }
    }
  }

  @BeforeEach
  void writeRules() throws IOException {
    rules = Files.writeString(folder.resolve("rules.yaml"), "snapshots: {directory: out}");
  }

  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#from17")
  void aSignalSavesAllThatWasLoggedAlsoByOtherHooks(Jdk jdk) throws IOException {
    try (Child app = Forks.java(jdk, App.class, rules, "signal")) {
      app.awaitLine("ready");
      app.terminate();
      app.awaitExit();
      assertThat(app.err()).isEmpty();
    }
    assertThat(saved()).isEqualTo(7);
  }

  @Test
  void aCensusThatStopsWritesItsLastFile() throws IOException {
    try (Child app = Forks.java(Jdk.current(), App.class, rules, "stop")) {
      app.awaitSuccess();
    }
    assertThat(saved()).isEqualTo(5);
  }

  @Test
  void anEndlessThreadThatLooksLikeAHookDoesNotHangTheExit() throws IOException {
    try (Child app = Forks.java(Jdk.current(), App.class, rules, "hang")) {
      assertThat(app.awaitExit()).isZero();
      assertThat(app.err()).isEmpty();
    }
    assertThat(saved()).isEqualTo(5);
  }

  private long saved() throws IOException {
    return events(SnapshotFiles.merge(List.of(folder.resolve("out")), TimeRange.ALL).snapshot());
  }
}

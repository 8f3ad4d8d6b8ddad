package dev.logcensus.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Unframed;
import dev.logcensus.stress.fuzz.ClassFuzzer;
import dev.logcensus.stress.fuzz.DeriverFuzzer;
import dev.logcensus.stress.fuzz.LayoutFuzzer;
import dev.logcensus.stress.fuzz.OptionsFuzzer;
import dev.logcensus.stress.fuzz.RecordFuzzer;
import dev.logcensus.stress.fuzz.RulesFuzzer;
import dev.logcensus.stress.fuzz.SnapshotFuzzer;
import dev.logcensus.stress.fuzz.SnapshotSeeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs each fuzz target on its seeds and on all that it ever found. */
class FuzzReplayIT {
  private static final Map<String, Consumer<byte[]>> TARGETS =
      Map.of(
          "class",
          ClassFuzzer::fuzzerTestOneInput,
          "rules",
          RulesFuzzer::fuzzerTestOneInput,
          "snapshot",
          SnapshotFuzzer::fuzzerTestOneInput,
          "deriver",
          DeriverFuzzer::fuzzerTestOneInput,
          "options",
          OptionsFuzzer::fuzzerTestOneInput,
          "layout",
          LayoutFuzzer::fuzzerTestOneInput,
          "record",
          RecordFuzzer::fuzzerTestOneInput);

  @Test
  void storedInputsPass() throws IOException {
    List<Path> inputs;
    try (Stream<Path> files = Files.walk(Path.of("inputs"))) {
      inputs = files.filter(Files::isRegularFile).toList();
    }
    assertThat(inputs).isNotEmpty();
    for (Path input : inputs) {
      Consumer<byte[]> target = TARGETS.get(input.getParent().getFileName().toString());
      assertThatCode(() -> target.accept(Files.readAllBytes(input)))
          .as(input.toString())
          .doesNotThrowAnyException();
    }
  }

  @Test
  void theSnapshotSeedsGetPastTheFrame() throws IOException {
    for (var seed : SnapshotSeeds.all()) {
      byte[] unframed = Unframed.of(seed);
      assertThat(SnapshotCodec.decode(Unframed.toFile(unframed)).parts()).isEqualTo(seed.parts());
      SnapshotFuzzer.fuzzerTestOneInput(unframed);
    }
  }
}

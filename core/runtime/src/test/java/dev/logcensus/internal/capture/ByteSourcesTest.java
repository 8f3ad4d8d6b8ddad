package dev.logcensus.internal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.summary.BytesMeaning;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ByteSourcesTest {
  private final ByteSources sources = new ByteSources();

  @Test
  void withNoListOfAppendersANameIsAProblemUntilItsAppenderWrites() {
    sources.use("errors");
    assertThat(sources.problem()).isEmpty();

    assertThat(sources.takes("console")).isFalse();
    assertThat(sources.problem()).contains("'errors'", "no bytes", "'console'");

    assertThat(sources.takes("errors")).isTrue();
    assertThat(sources.problem()).isEmpty();
  }

  @Test
  void aListedAppenderNeedNotHaveWritten() {
    sources.list(this, Set.of("console", "errors"), Set.of("json"));
    sources.use("errors");

    assertThat(sources.takes("console")).isFalse();
    assertThat(sources.problem()).isEmpty();
    assertThat(sources.isNamedMeasured()).isTrue();
  }

  @Test
  void theLargestWriteCountsOnceTheNamedAppenderIsGone() {
    sources.use("file");
    sources.list(this, Set.of("file"), Set.of());
    assertThat(sources.takes("file")).isTrue();

    sources.list(this, Set.of("json"), Set.of());

    assertThat(sources.takes("json")).isTrue();
    assertThat(sources.problem()).contains("'file'", "the largest write counts", "'json'");
  }

  @Test
  void bytesAreWrittenAgainOnceNothingIsEstimated() {
    sources.noteEstimate();
    assertThat(sources.takeMeaning()).isEqualTo(BytesMeaning.MESSAGE);

    assertThat(sources.takes("file")).isTrue();
    assertThat(sources.takeMeaning()).isEqualTo(BytesMeaning.MIXED);
    assertThat(sources.takeMeaning()).isEqualTo(BytesMeaning.WRITTEN);
  }
}

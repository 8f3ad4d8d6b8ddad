package dev.logcensus.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  @Test
  void readsEachForm() {
    assertThat(Options.parse(" ")).isEqualTo(new Options(null, false));
    assertThat(Options.parse("detach\n")).isEqualTo(new Options(null, true));
    assertThat(Options.parse("rules= /a b/c,d=e.yaml "))
        .isEqualTo(new Options("/a b/c,d=e.yaml", false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rules", "rule=a.yaml", "a.yaml", "detach,rules=a.yaml", "detach=true"})
  void namesWhatItDoesNotKnow(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.parse(text))
        .withMessageContaining("'" + text + "'");
  }

  @Test
  void refusesAnEmptyPath() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.parse("rules= "))
        .withMessageContaining("lacks its path");
  }

  @Test
  void quotesOnlyTheStartOfLongInput() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.parse("x".repeat(100_000)))
        .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(200));
  }
}

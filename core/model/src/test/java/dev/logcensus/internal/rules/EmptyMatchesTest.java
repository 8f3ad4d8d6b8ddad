package dev.logcensus.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonPrimitive;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmptyMatchesTest {
  static Stream<String> endless() {
    return Stream.of(
        "(?:|)".repeat(40) + "(?!)",
        "a" + "(?:|)".repeat(40) + "(?!)",
        "a" + "(b?|c*)".repeat(40) + "d",
        "a" + "(?:)?".repeat(40) + "\\z",
        "a" + "$?".repeat(60) + "(?!)",
        "a(?:(?:){2000000000}){2000000000}(?!)",
        "a(?=" + "(|)".repeat(40) + "(?!))",
        "(?x) a " + "( | )".repeat(40) + "(?!)");
  }

  @ParameterizedTest
  @MethodSource("endless")
  void aMaskThatCanBacktrackWithoutReadingIsRefused(String mask) {
    assertThatThrownBy(() -> Yamls.parse("masks: [" + new JsonPrimitive(mask) + "]"))
        .isInstanceOf(InvalidRulesException.class)
        .hasMessageContainingAll("rules.yaml:1", "could take for ever to match");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(?i)\\bIBAN:?\\s*[A-Z]{2}\\d{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?",
        "(?<=user=)(?:\\w+\\.?)*@(?:www\\.|)[^\\s,)|(]+",
        "(?:\\d{1,3}\\.?){4}a?b?c?d?e?f?g?h?i?j?k?l?m?(x|y|z)?",
        "[]|(][(|)&&[^|]]{500}\\Q(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)\\E\\p{L}{300}"
      })
  void ordinaryMasksAreAccepted(String mask) throws InvalidRulesException {
    assertThat(Yamls.parse("masks: [" + new JsonPrimitive(mask) + "]").masks()).hasSize(1);
  }
}

package dev.logcensus.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("UnnecessaryStringBuilder") // a builder is what is measured
class TextSizeTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 255, 256, 257, 1000})
  void aBuilderHasTheBytesOfItsText(int asciiLength) {
    for (String end : List.of("", "é", "注", "😀")) {
      String text = "x".repeat(asciiLength) + end;

      assertThat(TextSize.utf8(new StringBuilder(text))).isEqualTo(text.getBytes(UTF_8).length);
    }
  }
}

package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PatternIndexTest {
  private final Random random = new Random(3);

  @Test
  void visitsEveryPatternThatARegularExpressionSaysFits() {
    List<TextPattern> patterns = new ArrayList<>();
    List<Pattern> expressions = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      List<String> parts = new ArrayList<>();
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        parts.add(word(1 + random.nextInt(16)));
      }
      TextPattern pattern =
          new TextPattern(parts).opened(random.nextBoolean(), random.nextBoolean());
      patterns.add(pattern);
      expressions.add(Pattern.compile(String.join(".*", pattern.parts())));
    }
    PatternIndex index = new PatternIndex(patterns);

    for (int i = 0; i < 1500; i++) {
      String text =
          patterns.get(i % patterns.size()).parts().stream()
              .collect(Collectors.joining(word(random.nextInt(12))));
      int expected = PatternIndex.NONE;
      for (int p = 0; p < patterns.size(); p++) {
        int fit = patterns.get(p).fit(text);
        assertThat(fit != TextPattern.NO_FIT).isEqualTo(expressions.get(p).matcher(text).matches());
        if (fit > (expected < 0 ? TextPattern.NO_FIT : patterns.get(expected).fit(text))) {
          expected = p;
        }
      }
      assertThat(index.bestFor(i % 2 == 0 ? text : CharBuffer.wrap(text)))
          .as(text)
          .isEqualTo(expected);
    }
  }

  @Test
  void aHugeTextIsReadAtItsEndsOnlyAndFitsAsItsAbridgementDoes() {
    String huge = "x".repeat(500_000);
    String text = "Sending " + huge + " by way of " + huge + " to host";
    CharSequence endsOnly =
        new CharSequence() {
          @Override
          public int length() {
            return text.length();
          }

          @Override
          public char charAt(int at) {
            assertThat(Math.min(at, text.length() - 1 - at) < TextPattern.EDGE).isTrue();
            return text.charAt(at);
          }

          @Override
          public CharSequence subSequence(int start, int end) {
            throw new AssertionError("Matching must not copy");
          }

          @Override
          public String toString() {
            throw new AssertionError("Matching must not copy");
          }
        };
    TextPattern right = new TextPattern(List.of("Sending ", " by way of ", " to host"));

    assertThat(right.fit(endsOnly)).isPositive().isEqualTo(right.fit(Message.abridge(text)));
    assertThat(new TextPattern(List.of("Sending ", " to nobody")).fit(endsOnly)).isNegative();
    assertThat(new TextPattern(List.of("", "Receiving ", "")).fit(endsOnly)).isNegative();
  }

  @Test
  void aTextThatWasCutShortFitsATemplateWithWordsInItsMiddle() {
    String value = "x".repeat(300);
    String cut = Message.cutShort("Mark set to " + value + " from " + value + " by voters");

    assertThat(cut).hasSize(512).doesNotContain(" from ");
    assertThat(new TextPattern(List.of("Mark set to ", " from ", " by voters")).fit(cut))
        .isPositive();
    assertThat(new TextPattern(List.of("Mark set to ", " at first")).fit(cut)).isNegative();
  }

  private String word(int length) {
    StringBuilder word = new StringBuilder();
    random.ints(length, 'a', 'd').forEach(word::appendCodePoint);
    return word.toString();
  }
}

package dev.logcensus.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTableTest {
  @ParameterizedTest
  @CsvSource({"abc,3", "支払い,6", "결제,4", "ＡＢ,4", "ｶﾀ,2", "e\u0301,1", "🔥,2", "𠀋,2", "привет,6"})
  void measuresInTerminalCells(String text, int width) {
    assertThat(TextWidth.of(text)).isEqualTo(width);
  }

  @ParameterizedTest
  @CsvSource({"abcd,4,abcd", "abcde,4,abc…", "支払い,4,支…", "🔥🔥🔥,5,🔥🔥…", "支払,1,…", "ab,0,''"})
  void cutsBetweenCharacters(String text, int width, String cut) {
    assertThat(TextWidth.cut(text, width)).isEqualTo(cut);
  }

  @Test
  void alignsWideTextAndKeepsEscapesOut() {
    TextTable table = new TextTable(1, "n", "type", "text");
    table.add("100", "支払い", "a\033[2J");

    assertThat(table.lines()).containsExactly("  n  type    text", "100  支払い  a\\u001b[2J");
  }
}

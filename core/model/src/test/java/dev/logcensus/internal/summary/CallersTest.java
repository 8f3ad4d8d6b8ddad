package dev.logcensus.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallersTest {
  @ParameterizedTest
  @CsvSource({"1,true", "15,true", "16,false", "17,false", "40,false"})
  void callersAreCompleteOnlyIfNoCallSiteCanHaveBeenDropped(int lines, boolean isComplete) {
    Statement text = Statement.text("shop", Level.WARN, null);
    Summary summary = new Summary();
    for (int line = 1; line <= lines; line++) {
      summary.add(text, "warn", new Figures(line, line, line));
      summary.sources().add(text, new CodeLocation("shop.Cart", "check", "Cart.java", line), line);
    }
    assertThat(Callers.of(summary).get(text).isComplete()).isEqualTo(isComplete);
  }
}

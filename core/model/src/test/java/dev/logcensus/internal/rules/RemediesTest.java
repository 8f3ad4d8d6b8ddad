package dev.logcensus.internal.rules;

import static dev.logcensus.internal.rules.Yamls.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.statement.Level;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemediesTest {
  @Test
  void anEntryGivesARuleForEachOfItsRemedies() throws InvalidRulesException {
    assertThat(parse("limits: [{ traces: 1/m, sample: 0.5 %, key: trace_id }]").limits())
        .extracting(LimitRule::remedy, LimitRule::levels)
        .containsExactly(
            tuple(new TraceRate(Rate.parse("1/m")), EnumSet.allOf(Level.class)),
            tuple(new Sample(0.5, "trace_id"), EnumSet.range(Level.TRACE, Level.INFO)));
  }

  @Test
  void aSampleTakesOnlyTheSevereLevelsThatAreNamed() throws InvalidRulesException {
    String entries =
        "{sample: 5%, level: INFO}, {sample: 5%, level: WARN}, {sample: 5%, levels: [INFO, WARN]}";
    assertThat(parse("limits: [" + entries + "]").limits())
        .extracting(LimitRule::levels)
        .containsExactly(
            EnumSet.of(Level.INFO),
            EnumSet.of(Level.WARN, Level.ERROR),
            EnumSet.of(Level.INFO, Level.WARN));
    assertThat(LimitTerms.parse("sample=5% level=DEBUG").ruleFor("", LoggerPattern.ALL).levels())
        .containsExactly(Level.DEBUG, Level.INFO);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sample: 0.05                 | with its percent sign",
        "sample: 101%                 | from 0% to 100%",
        "key: traceId, rate: 1/s      | belongs to a sample",
        "sample: 5%, key: '%X{id}'    | the name of one MDC key",
        "traces: 5                    | such as 1/s",
        "trace: 1/m                   | traces",
        "logger: com.shop             | has none of"
      })
  void aMistakeIsNamed(String entry, String cause) {
    assertThatThrownBy(() -> parse("limits: [{ " + entry + " }]"))
        .isInstanceOf(InvalidRulesException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1/s", "traces=1/10m", "sample=5% key=a=b level=WARN", "rate=0 level=INFO"})
  void termsComeBackFromTheirText(String typed) {
    assertThat(LimitTerms.parse(typed)).hasToString(typed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"traces=1/m rate=1/s", "sample=5% sample=6%", "rate=1/s level=LOUD", "tracs=1/m"})
  void termsHaveOneRemedy(String typed) {
    assertThatThrownBy(() -> LimitTerms.parse(typed)).hasMessageContaining("a limit is one of");
  }
}

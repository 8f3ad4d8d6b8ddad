package dev.logcensus.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationParserTest {
  @ParameterizedTest
  @CsvSource({
    "30s,PT30S",
    "1h30m,PT90M",
    "' 2 Days 1H ',PT49H",
    "1.5min,PT90S",
    ".5s,PT0.5S",
    "250ms,PT0.25S",
    "1w,P7D"
  })
  void readsWhatPeopleType(String typed, Duration expected) {
    assertThat(DurationParser.parse(typed)).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "m", "-5m", "1h30", "1 month", "1,5h", "9e99w", "14:30"})
  void refusesAnythingElse(String typed) {
    assertThat(DurationParser.parse(typed)).isEmpty();
  }
}

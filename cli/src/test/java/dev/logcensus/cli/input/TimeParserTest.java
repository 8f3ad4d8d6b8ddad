package dev.logcensus.cli.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2027-03-01T10:00+01:00[Europe/Berlin]");

  @ParameterizedTest
  @CsvSource({
    "now, 2027-03-01T09:00:00Z",
    "2h, 2027-03-01T07:00:00Z",
    "1h30m, 2027-03-01T07:30:00Z",
    "1.5 h ago, 2027-03-01T07:30:00Z",
    "1w, 2027-02-22T09:00:00Z",
    "9:15, 2027-03-01T08:15:00Z",
    "23:00:05, 2027-02-28T22:00:05Z",
    "2026-07-01, 2026-06-30T22:00:00Z",
    "2027-01-05 14:30, 2027-01-05T13:30:00Z",
    "2027-01-05t14:30:00.5z, 2027-01-05T14:30:00.500Z",
    "2027-01-05T14:30-05:00, 2027-01-05T19:30:00Z"
  })
  void readsAgesLocalTimesAndInstants(String typed, String instant) {
    assertThat(TimeParser.parse(typed, NOW).toInstant()).hasToString(instant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "2", "2 years", "25:00", "2027-02-30", "01/02/2027", "+999999999-01-01"})
  void refusesTheRest(String typed) {
    assertThatThrownBy(() -> new TimeParser().convert(typed)).hasMessageContaining("is not a time");
  }
}

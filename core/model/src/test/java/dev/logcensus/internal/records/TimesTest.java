package dev.logcensus.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private static final long NOW = Instant.parse("2027-01-01T12:00:00Z").toEpochMilli();

  private final Times times = new Times();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-01T12:00:00Z",
        "2027-01-01T12:00:00.123456789Z",
        "2027-01-01T13:00:00.5+01:00",
        "2027-01-01 07:00:00,250 -0500",
        "2027-01-01T14:00:00+02",
        "1798804800",
        "1798804800.75",
        "1.7988048E9",
        "1798804800123",
        "1798804800123456",
        "1798804800123456789"
      })
  void readsToTheSecond(String text) {
    assertThat(times.millis(text, -1)).isEqualTo(NOW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Jan  1 12:00:00",
        "2027-01-01T12:00:00.000",
        "2027-13-01T12:00:00Z",
        "0.123",
        "1e99",
        "12:00"
      })
  void fallsBackWhereThereIsNoInstant(String text) {
    assertThat(times.millis(text, 42)).isEqualTo(42);
  }

  @Test
  void theSameSecondInAnotherZoneIsAnotherTime() {
    assertThat(times.millis("2027-01-01T12:00:00.1+00:00", -1)).isEqualTo(NOW);
    assertThat(times.millis("2027-01-01T12:00:00.1-01:00", -1)).isEqualTo(NOW + 3_600_000);
  }
}

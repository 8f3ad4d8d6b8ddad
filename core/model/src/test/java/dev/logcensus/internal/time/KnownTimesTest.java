package dev.logcensus.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KnownTimesTest {
  private static final long NOW = Instant.parse("2027-01-01T12:00:00Z").toEpochMilli();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-01T12:00:00Z",
        "2027-01-01T12:00:00.123456789Z",
        "2027-01-01T13:00:00.5+01:00",
        "2027-01-01 07:00:00,250 -0500",
        "2027-01-01T14:00:00+02",
        "Fri Jan  1 13:00:00 CET 2027",
        "January 1, 2027 12:00:00 PM UTC",
        "20270101T120000Z",
        "1798804800",
        "1798804800.75",
        "1.7988048E9",
        "1798804800123",
        "1798804800123456",
        "1798804800123456789"
      })
  void readsAnInstant(String text) {
    assertThat(KnownTimes.millis(text, -1)).isBetween(NOW, NOW + 999);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Jan  1 12:00:00",
        "2027-01-01T12:00:00.000",
        "2027-13-01T12:00:00Z",
        "2027-02-30T12:00:00Z",
        "0.123",
        "1e99",
        "12:00"
      })
  void fallsBackWhereThereIsNoInstant(String text) {
    assertThat(KnownTimes.millis(text, 42)).isEqualTo(42);
  }

  @Test
  void theSameSecondInAnotherZoneIsAnotherTime() {
    assertThat(KnownTimes.millis("2027-01-01T12:00:00.0+00:00", -1)).isEqualTo(NOW);
    assertThat(KnownTimes.millis("2027-01-01T12:00:00.0-01:00", -1)).isEqualTo(NOW + 3_600_000);
  }
}

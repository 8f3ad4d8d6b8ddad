package dev.logcensus.internal.rules;

import dev.logcensus.internal.text.DurationParser;
import dev.logcensus.internal.text.Printable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Parses the duration of a rate limit that an operator sets. */
public final class LimitDuration {
  private static final Duration USUAL_DURATION = Duration.ofHours(1);
  private static final Duration LONGEST_DURATION = Duration.ofDays(7);

  private LimitDuration() {}

  /**
   * Parses the duration, which is an hour if nothing was typed.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Duration parse(@Nullable String typed) {
    if (typed == null || typed.isBlank()) {
      return USUAL_DURATION;
    }
    return DurationParser.parse(typed)
        .filter(time -> time.toSeconds() >= 1 && time.compareTo(LONGEST_DURATION) <= 0)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a limit lasts between 1s and 7d, and its time needs a unit, such as 30m, not '%s'. A lasting one belongs in the rules file"
                        .formatted(Printable.of(typed))));
  }
}

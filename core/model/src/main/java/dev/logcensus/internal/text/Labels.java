package dev.logcensus.internal.text;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses a choice that a user typed, such as a window or a measure, by its label. */
public final class Labels {
  private Labels() {}

  /**
   * Returns the choice with this label, ignoring case.
   *
   * @throws IllegalArgumentException if there is none; the message lists the valid labels
   */
  public static <T> T parse(
      String what, @Nullable String typed, List<T> choices, Function<T, String> label) {
    String wanted = String.valueOf(typed).strip();
    return choices.stream()
        .filter(choice -> label.apply(choice).equalsIgnoreCase(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s must be one of %s, not '%s'"
                        .formatted(
                            what,
                            String.join(", ", choices.stream().map(label).toList()),
                            wanted)));
  }
}

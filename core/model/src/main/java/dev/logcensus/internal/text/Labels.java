package dev.logcensus.internal.text;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the choices that users type. */
public final class Labels {
  private Labels() {}

  /**
   * The choice with this label, in any case.
   *
   * @throws IllegalArgumentException with the labels there are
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

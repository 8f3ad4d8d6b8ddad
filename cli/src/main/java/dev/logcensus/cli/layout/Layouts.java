package dev.logcensus.cli.layout;

import dev.logcensus.internal.time.KnownTimes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layouts of one stream of lines, which may mix several. Immutable. */
public final class Layouts {
  private static final int MOST_LAYOUTS = 12;

  private final List<Layout> layouts;
  private final boolean isGiven;

  private Layouts(List<Layout> layouts, boolean isGiven) {
    this.layouts = List.copyOf(layouts);
    this.isGiven = isGiven;
  }

  /**
   * Finds the layouts of some lines.
   *
   * @param pattern the user's layout, if they gave one
   */
  public static Layouts detect(List<String> sample, @Nullable LayoutPattern pattern) {
    return pattern != null
        ? new Layouts(List.of(pattern.layout()), true)
        : new Layouts(LayoutDetection.detect(sample, List.of()), false);
  }

  /** Adds the layouts of later lines that these do not fit. Returns this if there are none. */
  public Layouts widenedBy(List<String> sample) {
    if (isGiven || layouts.isEmpty() || layouts.size() >= MOST_LAYOUTS) {
      return this;
    }
    List<Layout> all = LayoutDetection.detect(sample, layouts);
    return all.size() == layouts.size() ? this : new Layouts(all, false);
  }

  /** Splits one line, or the lines of one message joined. Returns null if it fits no layout. */
  public @Nullable LineFields split(String text) {
    LineFields incomplete = null;
    for (Layout layout : layouts) {
      LineFields fields = layout.read(text);
      if (fields != null && !fields.isIncomplete) {
        return fields;
      }
      incomplete = incomplete == null ? fields : incomplete;
    }
    return incomplete;
  }

  /** Whether no header was recognised. */
  public boolean isEmpty() {
    return layouts.isEmpty();
  }

  /**
   * Whether dates such as 01/02/2027 were read with the month first only because no day above 12
   * was seen.
   */
  public boolean guessesDayOrder() {
    return layouts.stream()
        .anyMatch(
            it ->
                it instanceof InferredLayout text
                    && text.anchors().times() == KnownTimes.MONTH_FIRST);
  }

  /** Describes each layout for the user. */
  public List<String> describe() {
    return layouts.stream().map(Layout::describe).toList();
  }
}

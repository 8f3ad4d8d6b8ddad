package dev.logcensus.cli.view;

import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextWidth;
import java.util.List;
import java.util.function.BiFunction;

/**
 * One column of a ranking's table, with a cell for each line.
 *
 * @param need the lowest are the first to go when room is short
 */
record Column(String heading, boolean numeric, Need need, List<String> cells) {
  enum Need {
    EXTRA,
    USEFUL,
    ESSENTIAL
  }

  Column {
    cells = cells.stream().map(Printable::of).toList();
  }

  int width() {
    return Math.max(TextWidth.of(heading), cells.stream().mapToInt(TextWidth::of).max().orElse(0));
  }

  Column shortened(int width, BiFunction<String, Integer, String> shorten) {
    return new Column(
        heading, numeric, need, cells.stream().map(cell -> shorten.apply(cell, width)).toList());
  }
}

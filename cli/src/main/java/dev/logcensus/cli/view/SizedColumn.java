package dev.logcensus.cli.view;

import dev.logcensus.internal.report.RankingColumn;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextWidth;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A column of a ranking's table, as it competes for a screen's width.
 *
 * @param need the lowest are the first to go when room is short
 * @param width that of its heading or widest cell
 */
record SizedColumn(RankingColumn content, Need need, List<RankingLine> lines, int width) {
  enum Need {
    EXTRA,
    USEFUL,
    ESSENTIAL
  }

  static SizedColumn of(RankingColumn content, Need need, List<RankingLine> lines) {
    int width =
        lines.stream()
            .map(content.cell())
            .map(Printable::of)
            .mapToInt(TextWidth::of)
            .reduce(TextWidth.of(content.heading()), Math::max);
    return new SizedColumn(content, need, lines, width);
  }

  String heading() {
    return content.heading();
  }

  SizedColumn shortened(int room, BiFunction<String, Integer, String> shorten) {
    Function<RankingLine, String> cell =
        content.cell().andThen(text -> shorten.apply(Printable.of(text), room));
    return of(new RankingColumn(heading(), content.numeric(), cell), need, lines);
  }
}

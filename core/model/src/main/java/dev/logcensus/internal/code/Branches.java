package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Choice;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.Elements;
import dev.logcensus.internal.code.Expression.Numeral;
import dev.logcensus.internal.code.Expression.Parameter;
import dev.logcensus.internal.code.Expression.Sequence;
import dev.logcensus.internal.code.Expression.StaticField;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Merges the {@link Expression}s that a variable has on two paths through a method, for the
 * data-flow analysis.
 */
final class Branches {
  private static final int MAX_OPTIONS = 12;

  private Branches() {}

  /**
   * Returns what both have in common if that has words, and otherwise a choice between them.
   *
   * @param settle allows only results that say less than {@code known}, so that a loop ends
   */
  static Expression merge(Expression known, Expression other, boolean settle) {
    if (known.equals(other)) {
      return known;
    }
    if (known instanceof Call a
        && other instanceof Call b
        && a.target().equals(b.target())
        && a.output() == b.output()
        && a.children().size() == b.children().size()) {
      return new Call(a.target(), pairwise(a, b, settle), a.output()).bounded();
    }
    if (known instanceof Elements && other instanceof Elements) {
      return known.children().size() == other.children().size()
          ? new Elements(pairwise(known, other, settle)).bounded()
          : HOLE;
    }
    if (known instanceof Sequence || other instanceof Sequence) {
      List<Expression> common = common(known.parts(), other.parts());
      if (common.stream().anyMatch(Branches::mayHaveWords)) {
        return Expression.concat(common);
      }
    }
    Set<Expression> options = new LinkedHashSet<>(options(known));
    if (!options.addAll(options(other))) {
      // Two different characters have the same option, which is a hole.
      return known instanceof Numeral ? HOLE : known;
    }
    boolean useful = options.stream().anyMatch(Branches::mayLeadToWords);
    return settle || !useful || options.size() > MAX_OPTIONS
        ? HOLE
        : new Choice(List.copyOf(options)).bounded();
  }

  private static List<Expression> options(Expression value) {
    return value instanceof Choice
        ? value.children()
        : List.of(value instanceof Numeral ? HOLE : value);
  }

  private static List<Expression> pairwise(Expression a, Expression b, boolean settle) {
    List<Expression> merged = new ArrayList<>();
    for (int i = 0; i < a.children().size(); i++) {
      merged.add(merge(a.children().get(i), b.children().get(i), settle));
    }
    return merged;
  }

  /**
   * Returns the longest common subsequence by constant text, with a hole wherever the two differ.
   */
  private static List<Expression> common(List<Expression> a, List<Expression> b) {
    int[][] best = new int[a.size() + 1][b.size() + 1];
    for (int i = a.size() - 1; i >= 0; i--) {
      for (int j = b.size() - 1; j >= 0; j--) {
        int worth = a.get(i) instanceof Constant constant ? 1 + constant.text().length() : 1;
        int both = a.get(i).equals(b.get(j)) ? worth + best[i + 1][j + 1] : 0;
        best[i][j] = Math.max(both, Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    List<Expression> common = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < a.size() || j < b.size()) {
      if (i < a.size() && j < b.size() && a.get(i).equals(b.get(j))) {
        common.add(a.get(i++));
        j++;
      } else {
        common.add(HOLE);
        if (j == b.size() || (i < a.size() && best[i + 1][j] >= best[i][j + 1])) {
          i++;
        } else {
          j++;
        }
      }
    }
    return common;
  }

  private static boolean mayHaveWords(Expression value) {
    return value.hasWords() || value.children().stream().anyMatch(Branches::mayHaveWords);
  }

  private static boolean mayLeadToWords(Expression value) {
    return value.hasWords()
        || value instanceof Parameter
        || value instanceof Call
        || value instanceof StaticField
        || value.children().stream().anyMatch(Branches::mayLeadToWords);
  }
}

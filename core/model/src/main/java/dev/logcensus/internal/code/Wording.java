package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.Parameter;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One text that an {@link Expression} may have, from which a template is made. A hole is a part
 * that is known only at run time.
 *
 * @param parts constants, holes and parameters, with no two constants or holes side by side
 * @param written the format that the parts were read from, if the code passes it as written
 */
record Wording(List<Expression> parts, @Nullable String written) {
  /** As in {@code "{} --> {}"}. Brackets and single separators, as in "[{}] {}", say nothing. */
  private static final Pattern SYMBOLS = Pattern.compile("[-=<>*#+~!]{2}");

  static Wording of(List<Expression> values) {
    List<Expression> parts = new ArrayList<>();
    for (Expression value : values) {
      int last = parts.size() - 1;
      if (value instanceof Constant next) {
        if (last >= 0 && parts.get(last) instanceof Constant before) {
          parts.set(last, new Constant(before.text() + next.text()));
        } else if (!next.text().isEmpty()) {
          parts.add(next);
        }
      } else if (value instanceof Parameter) {
        parts.add(value);
      } else if (last < 0 || parts.get(last) != HOLE) {
        parts.add(HOLE);
      }
    }
    return new Wording(List.copyOf(parts), null);
  }

  Wording writtenAs(String format) {
    return new Wording(parts, format);
  }

  /** Puts other parts in place of each part. */
  Wording replace(Function<Expression, List<Expression>> replacement) {
    return of(parts.stream().flatMap(part -> replacement.apply(part).stream()).toList());
  }

  /** Returns the text if all of it is constant, or else null. */
  @Nullable String constant() {
    return parts.size() == 1 && parts.get(0) instanceof Constant only ? only.text() : null;
  }

  boolean isLiteral() {
    return written != null || constant() != null;
  }

  boolean hasWords() {
    return parts.stream().anyMatch(Expression::hasWords);
  }

  /** Whether it is a literal with no words that an arrow or a rule makes recognisable. */
  boolean isSymbolic() {
    return isLiteral()
        && !hasWords()
        && constants().stream().anyMatch(constant -> SYMBOLS.matcher(constant).find());
  }

  int countWords() {
    return Placeholders.countWords(template());
  }

  List<Parameter> parameters() {
    return parts.stream().filter(Parameter.class::isInstance).map(Parameter.class::cast).toList();
  }

  String template() {
    return written != null ? written : String.join(Statement.VARIABLE, constants());
  }

  TextPattern pattern() {
    return new TextPattern(constants());
  }

  /**
   * Returns the text before, between and after the variable parts. Only the two ends may be empty.
   */
  private List<String> constants() {
    List<String> constants = new ArrayList<>(List.of(""));
    for (Expression part : parts) {
      int last = constants.size() - 1;
      if (part instanceof Constant constant) {
        constants.set(last, constant.text());
      } else if (last == 0 || !constants.get(last).isEmpty()) {
        constants.add("");
      }
    }
    return constants;
  }
}

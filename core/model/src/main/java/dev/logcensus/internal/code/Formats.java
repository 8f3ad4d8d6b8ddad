package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.Elements;
import dev.logcensus.internal.code.Expression.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Interprets the format strings that are found in code, turning their placeholders into holes
 * (unknown values) or into the arguments that fill them.
 */
final class Formats {
  private Formats() {}

  /** Returns the style of a formatting function of the JDK or Scala; null for any other call. */
  static @Nullable Placeholders styleOf(Call call) {
    String owner = call.target().owner();
    String name = call.target().name();
    if (!name.equals("format") && !name.equals("formatted") && !name.equals("format$extension")) {
      return null;
    } else if (owner.equals("java/lang/String") || owner.startsWith("scala/collection/")) {
      return Placeholders.PRINTF;
    }
    return owner.equals("java/text/MessageFormat") && !call.target().hasReceiver()
        ? Placeholders.INDEXED
        : null;
  }

  /** Returns the arguments after the one at {@code index}, with arrays spread out. */
  static List<Expression> argumentsAfter(Call call, int index) {
    return call.children().stream()
        .skip(index + 1L)
        .flatMap(a -> (a instanceof Elements ? a.children() : List.of(a)).stream())
        .toList();
  }

  /** Returns the format with its arguments filled in. They stay unexpanded. */
  static Expression fill(Wording format, Placeholders style, List<Expression> arguments) {
    // Beside words, a constant argument is a hole too: it is one where the framework formats.
    IntFunction<Expression> argument =
        index ->
            index >= 0
                    && index < arguments.size()
                    && (!format.hasWords() || arguments.get(index) instanceof Parameter)
                ? arguments.get(index)
                : HOLE;
    List<Expression> parts = new ArrayList<>();
    for (Expression part : format.parts()) {
      parts.addAll(
          part instanceof Constant constant
              ? style.split(constant.text(), argument)
              : List.of(part));
    }
    return Expression.concat(parts);
  }

  /**
   * Returns the ways to read words that are passed to a method whose style of placeholder is not
   * known. They all have one template, whether the text is the format or what was made of it.
   */
  static List<Wording> readings(Wording wording, boolean hasArguments) {
    String format = wording.constant();
    if (wording.written() != null) {
      return List.of(wording);
    } else if (format == null) {
      Wording filled = wording;
      for (Placeholders style : Placeholders.values()) {
        if (style == Placeholders.BRACES || hasArguments) {
          filled = filled.replace(part -> withHoles(part, style));
        }
      }
      return List.of(filled);
    }
    List<Wording> readings = new ArrayList<>();
    for (Placeholders style : Placeholders.values()) {
      if (style.occursIn(format)) {
        readings.add(Wording.of(style.split(format, index -> HOLE)).writtenAs(format));
      }
    }
    if (hasArguments && readings.isEmpty() && (format.contains("%%") || format.contains("''"))) {
      readings.add(
          Wording.of(List.of(new Constant(format.replace("%%", "%").replace("''", "'"))))
              .writtenAs(format));
    }
    if (readings.stream().allMatch(r -> r.pattern().fit(format) == TextPattern.NO_FIT)) {
      readings.add(wording);
    }
    return readings;
  }

  private static List<Expression> withHoles(Expression part, Placeholders style) {
    return part instanceof Constant constant && style.occursIn(constant.text())
        ? style.split(constant.text(), index -> HOLE)
        : List.of(part);
  }
}

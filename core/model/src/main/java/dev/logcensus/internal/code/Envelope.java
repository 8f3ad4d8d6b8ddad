package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Describes how a logging facade or helper wraps its caller's message. It is the message as the
 * framework gets it, with a parameter wherever the caller supplies text.
 */
record Envelope(Wording wording) {
  /**
   * The message as one caller fills it in.
   *
   * @param whole all of it, in terms of that caller's parameters
   * @param own the part that makes the template
   * @param supplied how many words that caller supplied
   */
  record Filled(Wording whole, Wording own, boolean prefixed, boolean suffixed, int supplied) {}

  /** The message is the argument at {@code index}, as it is. */
  static Envelope plain(int index) {
    return new Envelope(Wording.of(List.of(new Parameter(index))));
  }

  /** The message holds the argument at {@code index} somewhere. */
  static Envelope around(int index) {
    return new Envelope(Wording.of(List.of(HOLE, new Parameter(index), HOLE)));
  }

  boolean endsWithParameter() {
    return wording.parts().get(wording.parts().size() - 1) instanceof Parameter;
  }

  /** Whether the facade's own words, if it has any, all come before its last parameter. */
  boolean hasWordsOnlyInFront() {
    List<Expression> parts = wording.parts();
    return parts.subList(lastParameter(), parts.size()).stream().noneMatch(Expression::hasWords);
  }

  /**
   * Fills in the arguments. The last parameter is taken for the message and those before it for
   * tags, so the template is the last one's alone unless the others have words too.
   */
  List<Filled> fill(IntFunction<List<Wording>> arguments, boolean isFacade) {
    List<Expression> parts = wording.parts();
    int last = lastParameter();
    // A helper that appends a value, unlike a facade, completes the statement.
    boolean addsValue =
        !isFacade && !wording.hasWords() && parts.subList(last, parts.size()).contains(HOLE);
    List<Expression> before = new ArrayList<>();
    int wordsBefore = 0;
    for (Expression part : parts.subList(0, last)) {
      if (part instanceof Parameter tag) {
        List<Wording> options = arguments.apply(tag.index());
        boolean certain = options.stream().map(Wording::template).distinct().count() == 1;
        before.addAll(certain ? options.get(0).parts() : List.of(HOLE));
        wordsBefore += certain ? options.get(0).countWords() : 0;
      } else {
        before.add(part);
      }
    }
    List<Wording> messages =
        new ArrayList<>(arguments.apply(((Parameter) parts.get(last)).index()));
    messages.add(Wording.of(List.of(HOLE)));
    List<Filled> filled = new ArrayList<>();
    for (Wording message : messages) {
      List<Expression> all = new ArrayList<>(before);
      all.addAll(message.parts());
      all.addAll(parts.subList(last + 1, parts.size()));
      Wording whole = Wording.of(all);
      int supplied = wordsBefore + message.countWords();
      filled.add(
          wordsBefore > 0 || addsValue
              ? new Filled(whole, whole, false, false, supplied)
              : new Filled(whole, message, last > 0, last < parts.size() - 1, supplied));
    }
    return filled;
  }

  private int lastParameter() {
    List<Parameter> parameters = wording.parameters();
    return wording.parts().lastIndexOf(parameters.get(parameters.size() - 1));
  }
}

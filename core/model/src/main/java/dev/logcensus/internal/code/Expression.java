package dev.logcensus.internal.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A symbolic value from the analysis of bytecode. It says how a method computes a value, as far as
 * that affects the value's text. An unknown part is called a hole.
 */
sealed interface Expression {
  /** No expression grows past this many nodes, which bounds the time to compare two. */
  int MAX_SIZE = 128;

  /** What a constant has beyond this many characters counts as a hole. */
  int MAX_CONSTANT = 2048;

  /** A value that is only known at run time. */
  enum Hole implements Expression {
    HOLE
  }

  /** Text from a class file or a bundle. */
  record Constant(String text, boolean hasWords) implements Expression {
    Constant(String text) {
      this(text, Placeholders.hasWords(text));
    }
  }

  /** A number, which is text only where it is used as a character. */
  record Numeral(int value) implements Expression {}

  /** One of the method's own parameters. The receiver, if there is one, has index 0. */
  record Parameter(int index) implements Expression {}

  /** The value of a static field. */
  record StaticField(String owner, String name) implements Expression {}

  /** The parts one after another. Use {@link Expression#concat} to make one. */
  record Sequence(List<Expression> children) implements Expression {}

  /** One of several values, depending on the path through the method. */
  record Choice(List<Expression> children) implements Expression {}

  /** An array with what has been stored in it, in order. */
  record Elements(List<Expression> children) implements Expression {}

  /**
   * The result of a method or constructor. A lambda counts as a call of its body.
   *
   * @param children the arguments, after the receiver if there is one
   * @param output {@link #RETURNED}, or the index of a builder that stands for what the method
   *     leaves in it
   */
  record Call(MethodRef target, List<Expression> children, int output) implements Expression {
    static final int RETURNED = -1;
  }

  /** A method as an instruction names it. */
  record MethodRef(String owner, String name, String descriptor, boolean hasReceiver) {
    /** Returns the index of the first argument after the receiver. */
    int firstArgument() {
      return hasReceiver ? 1 : 0;
    }
  }

  default List<Expression> children() {
    return List.of();
  }

  /** Whether this is, or is a sequence that directly holds, a constant with a letter. */
  default boolean hasWords() {
    for (Expression part : this instanceof Sequence ? children() : List.<Expression>of()) {
      if (part.hasWords()) {
        return true;
      }
    }
    return false;
  }

  default int size() {
    int size = 1;
    for (Expression child : children()) {
      size += child.size();
    }
    return size;
  }

  default List<Expression> parts() {
    return this instanceof Sequence ? children() : List.of(this);
  }

  default Expression bounded() {
    return size() > MAX_SIZE ? Hole.HOLE : this;
  }

  /** Returns the same expression with something else in place of each parameter. */
  default Expression bind(IntFunction<Expression> arguments) {
    if (this instanceof Parameter parameter) {
      return arguments.apply(parameter.index());
    }
    List<Expression> bound = children().stream().map(child -> child.bind(arguments)).toList();
    if (this instanceof Sequence) {
      return concat(bound);
    } else if (this instanceof Choice) {
      return new Choice(bound).bounded();
    } else if (this instanceof Elements) {
      return new Elements(bound).bounded();
    } else if (this instanceof Call call) {
      return new Call(call.target(), bound, call.output()).bounded();
    }
    return this;
  }

  static Expression constant(String text) {
    return text.length() <= MAX_CONSTANT
        ? new Constant(text)
        : concat(new Constant(text.substring(0, MAX_CONSTANT)), Hole.HOLE);
  }

  static Expression concat(Expression first, Expression second) {
    return concat(List.of(first, second));
  }

  /**
   * Joins values. Once there are words, every choice and call beside them becomes a hole, so that a
   * statement has one template whichever way its branches and helpers go.
   */
  static Expression concat(List<Expression> values) {
    boolean worded = new Sequence(values).hasWords();
    List<Expression> parts = new ArrayList<>();
    int size = 0;
    for (Expression value : values) {
      for (Expression part : value.parts()) {
        boolean opaque = part instanceof Numeral || part instanceof Elements;
        boolean indirect = part instanceof Call || part instanceof Choice;
        size += opaque || (indirect && worded) ? 1 : part.size();
        Expression kept = opaque || (indirect && worded) || size > MAX_SIZE ? Hole.HOLE : part;
        if (kept != Hole.HOLE || parts.isEmpty() || parts.get(parts.size() - 1) != Hole.HOLE) {
          parts.add(kept);
        }
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Sequence(List.copyOf(parts));
  }
}

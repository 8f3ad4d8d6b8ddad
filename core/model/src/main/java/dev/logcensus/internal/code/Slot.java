package dev.logcensus.internal.code;

import org.objectweb.asm.tree.analysis.Value;

/**
 * The value of a local variable or an operand stack entry during the analysis of a method.
 *
 * @param identity equal for slots that hold the same object, so that a change to a builder or an
 *     array shows through all of them; {@link #NO_IDENTITY} for what cannot change
 */
record Slot(Expression value, int size, int identity) implements Value {
  static final int NO_IDENTITY = Integer.MAX_VALUE;

  /** A variable that is not set on every path, and that valid code therefore never reads. */
  static final Slot UNSET = new Slot(Expression.Hole.HOLE, 1, NO_IDENTITY - 1);

  /**
   * Returns the identity of a parameter. Other objects take the index of the instruction behind
   * them.
   */
  static int identityOfParameter(int index) {
    return -1 - index;
  }

  Slot with(Expression changed) {
    return new Slot(changed, size, identity);
  }

  @Override
  public int getSize() {
    return size;
  }
}

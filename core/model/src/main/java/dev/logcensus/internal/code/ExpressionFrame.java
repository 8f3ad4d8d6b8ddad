package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Conditionals.Operand;
import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Elements;
import dev.logcensus.internal.code.Expression.MethodRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * A stack frame for ASM's analyzer in which constructors, builder calls and array stores update
 * every alias of an object.
 */
final class ExpressionFrame extends Frame<Slot> {
  /** A frame that changes more often than this gives up its choices. */
  private static final int MAX_CHANGES = 24;

  private int changes;

  ExpressionFrame(int locals, int stack) {
    super(locals, stack);
  }

  ExpressionFrame(Frame<? extends Slot> frame) {
    super(frame);
  }

  /** Returns the receiver and arguments of a call that is about to be made. */
  static List<Slot> operands(Frame<Slot> frame, MethodRef target) {
    int count = Type.getArgumentCount(target.descriptor()) + target.firstArgument();
    List<Slot> operands = new ArrayList<>(count);
    for (int i = frame.getStackSize() - count; i < frame.getStackSize(); i++) {
      operands.add(frame.getStack(i));
    }
    return operands;
  }

  @Override
  public void execute(AbstractInsnNode insn, Interpreter<Slot> interpreter)
      throws AnalyzerException {
    Map<Operand, Expression> replacements = ((ExpressionInterpreter) interpreter).replacements;
    for (int i = 0; !replacements.isEmpty() && i < getStackSize(); i++) {
      Expression replacement = replacements.get(new Operand(insn, i));
      if (replacement != null) {
        setStack(i, getStack(i).with(replacement));
      }
    }
    if (insn instanceof MethodInsnNode call) {
      ((ExpressionInterpreter) interpreter).spend(call.desc.length() / 16);
      MethodRef target = KnownCalls.target(call);
      List<Slot> operands = operands(this, target);
      super.execute(insn, interpreter);
      applyEffects(target, operands);
    } else if (insn.getOpcode() == Opcodes.AASTORE) {
      Slot array = getStack(getStackSize() - 3);
      Expression element = getStack(getStackSize() - 1).value();
      super.execute(insn, interpreter);
      if (array.value() instanceof Elements stored) {
        List<Expression> elements = new ArrayList<>(stored.children());
        elements.add(element);
        change(array, new Elements(elements).bounded());
      }
    } else {
      super.execute(insn, interpreter);
    }
  }

  @Override
  public boolean merge(Frame<? extends Slot> frame, Interpreter<Slot> interpreter)
      throws AnalyzerException {
    ExpressionInterpreter expressions = (ExpressionInterpreter) interpreter;
    expressions.spend(1 + (getLocals() + getStackSize()) / 4);
    expressions.settle = changes > MAX_CHANGES;
    boolean changed = super.merge(frame, interpreter);
    changes += changed ? 1 : 0;
    return changed;
  }

  private void applyEffects(MethodRef target, List<Slot> operands) {
    List<Expression> arguments = operands.stream().map(Slot::value).toList();
    if (target.hasReceiver() && KnownCalls.isBuilder(target.owner())) {
      Slot builder = operands.get(0);
      Expression content = KnownCalls.builderAfter(target, arguments);
      change(builder, content);
      if (target.descriptor().endsWith(")L" + target.owner() + ";")) {
        setStack(getStackSize() - 1, builder.with(content));
      }
    } else if (target.hasReceiver() && KeyValues.addsPair(target)) {
      change(operands.get(0), new Call(target, arguments, Call.RETURNED).bounded());
    } else if (target.hasReceiver() && target.name().equals("<init>")) {
      List<Expression> given = new ArrayList<>(arguments);
      given.set(0, HOLE);
      change(operands.get(0), KnownCalls.result(target, given));
    } else {
      for (int index : KnownCalls.builderParameters(target)) {
        Slot builder = operands.get(index);
        List<Expression> given = new ArrayList<>(arguments);
        given.set(index, Expression.concat(List.of()));
        Expression added = new Call(target, given, index).bounded();
        change(builder, Expression.concat(builder.value(), added));
      }
    }
  }

  private void change(Slot object, Expression value) {
    if (object.identity() == Slot.NO_IDENTITY) {
      return;
    }
    Slot changed = object.with(value);
    for (int i = 0; i < getLocals(); i++) {
      if (getLocal(i).identity() == object.identity()) {
        setLocal(i, changed);
      }
    }
    for (int i = 0; i < getStackSize(); i++) {
      if (getStack(i).identity() == object.identity()) {
        setStack(i, changed);
      }
    }
  }
}

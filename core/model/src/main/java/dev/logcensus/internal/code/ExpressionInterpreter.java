package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Conditionals.Operand;
import dev.logcensus.internal.code.Expression.Elements;
import dev.logcensus.internal.code.Expression.Numeral;
import dev.logcensus.internal.code.Expression.Parameter;
import dev.logcensus.internal.code.Expression.StaticField;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Tells ASM's analyzer which expression each instruction of one method produces. */
final class ExpressionInterpreter extends Interpreter<Slot> {
  /** Knows the size of every instruction's result, and ignores the operands that it is given. */
  private final BasicInterpreter types = new BasicInterpreter();

  private final MethodNode method;
  private final Budget budget;
  private final boolean coarse;
  private int parameters;

  /** What some operands count as, whatever their value: see {@link Conditionals}. */
  final Map<Operand, Expression> replacements;

  /** Set by a frame that has changed so often that it must be in a loop. */
  boolean settle;

  ExpressionInterpreter(
      MethodNode method, Budget budget, boolean coarse, Map<Operand, Expression> replacements) {
    super(Opcodes.ASM9);
    this.coarse = coarse;
    this.replacements = replacements;
    this.method = method;
    this.budget = budget;
  }

  @Override
  public @Nullable Slot newValue(@Nullable Type type) {
    if (type == null) {
      return Slot.UNSET;
    }
    return type.getSort() == Type.VOID ? null : new Slot(HOLE, type.getSize(), Slot.NO_IDENTITY);
  }

  @Override
  public Slot newParameterValue(boolean isInstanceMethod, int local, Type type) {
    int index = parameters++;
    boolean opaque = type.getSort() < Type.ARRAY || (isInstanceMethod && index == 0);
    return new Slot(
        opaque ? HOLE : new Parameter(index), type.getSize(), Slot.identityOfParameter(index));
  }

  @Override
  public @Nullable Slot newOperation(AbstractInsnNode insn) throws AnalyzerException {
    Expression value = HOLE;
    if (insn instanceof LdcInsnNode ldc && ldc.cst instanceof String text) {
      budget.spend(text.length() / 8);
      value = Expression.constant(text);
    } else if (insn instanceof LdcInsnNode ldc && ldc.cst instanceof Type type) {
      // A class is never a message, but it may say where a bundle is.
      value = new StaticField(type.getInternalName(), "class");
    } else if (insn instanceof IntInsnNode number) {
      value = new Numeral(number.operand);
    } else if (insn.getOpcode() == Opcodes.ICONST_0) {
      value = new Numeral(0);
    } else if (insn instanceof FieldInsnNode field && field.desc.startsWith("L")) {
      value = new StaticField(field.owner, field.name);
    }
    return result(insn, types.newOperation(insn), value);
  }

  @Override
  public Slot copyOperation(AbstractInsnNode insn, Slot value) {
    // Following counters and flags would only send the analysis round each loop again.
    return insn.getOpcode() == Opcodes.ISTORE ? value.with(HOLE) : value;
  }

  @Override
  public @Nullable Slot unaryOperation(AbstractInsnNode insn, Slot value) throws AnalyzerException {
    return insn.getOpcode() == Opcodes.CHECKCAST
            && (value.identity() != Slot.NO_IDENTITY || !mayChange(insn))
        ? value
        : result(
            insn,
            types.unaryOperation(insn, BasicValue.INT_VALUE),
            insn.getOpcode() == Opcodes.ANEWARRAY ? new Elements(List.of()) : HOLE);
  }

  @Override
  public @Nullable Slot binaryOperation(AbstractInsnNode insn, Slot first, Slot second)
      throws AnalyzerException {
    return result(
        insn, types.binaryOperation(insn, BasicValue.INT_VALUE, BasicValue.INT_VALUE), HOLE);
  }

  @Override
  public @Nullable Slot ternaryOperation(AbstractInsnNode insn, Slot array, Slot at, Slot value) {
    return null;
  }

  @Override
  public @Nullable Slot naryOperation(AbstractInsnNode insn, List<? extends Slot> operands)
      throws AnalyzerException {
    if (insn instanceof InvokeDynamicInsnNode dynamic) {
      budget.spend(dynamic.desc.length() / 16);
      for (Object argument : dynamic.bsmArgs) {
        budget.spend(argument instanceof String text ? 1 + text.length() / 8 : 1);
      }
    }
    BasicValue type = types.naryOperation(insn, List.of());
    Expression value = HOLE;
    if (type != null && type.isReference()) {
      List<Expression> arguments = operands.stream().map(Slot::value).toList();
      if (insn instanceof MethodInsnNode call) {
        value = KnownCalls.result(KnownCalls.target(call), arguments);
      } else if (insn instanceof InvokeDynamicInsnNode dynamic) {
        value = KnownCalls.result(dynamic, arguments);
      }
    }
    return result(insn, type, value);
  }

  @Override
  public void returnOperation(AbstractInsnNode insn, Slot value, Slot expected) {}

  @Override
  public Slot merge(Slot known, Slot other) {
    if (known.equals(other) || known.equals(Slot.UNSET)) {
      return known;
    } else if (other.equals(Slot.UNSET) || known.size() != other.size()) {
      return Slot.UNSET;
    }
    // Aligning two sequences takes the product of their lengths.
    Expression a = known.value();
    Expression b = other.value();
    budget.spend(a.size() + b.size() + a.parts().size() * b.parts().size());
    return new Slot(
        Branches.merge(a, b, settle || coarse),
        known.size(),
        Math.min(known.identity(), other.identity()));
  }

  void spend(int steps) {
    budget.spend(steps);
  }

  private @Nullable Slot result(
      AbstractInsnNode insn, @Nullable BasicValue type, Expression value) {
    if (type == null) {
      return null;
    }
    budget.spend(value.size());
    int identity = mayChange(insn) ? method.instructions.indexOf(insn) : Slot.NO_IDENTITY;
    return new Slot(value, type.getSize(), identity);
  }

  /** Whether the instruction gives a builder, a new array, or an object yet to be constructed. */
  private static boolean mayChange(AbstractInsnNode insn) {
    if (insn instanceof MethodInsnNode call) {
      String returned = Type.getReturnType(call.desc).getInternalName();
      return KnownCalls.isBuilder(returned) || KeyValues.isBuilder(returned);
    } else if (insn instanceof FieldInsnNode field) {
      return KnownCalls.isBuilder(Type.getType(field.desc).getInternalName());
    } else if (insn instanceof TypeInsnNode cast && cast.getOpcode() == Opcodes.CHECKCAST) {
      return KnownCalls.isBuilder(cast.desc);
    }
    return insn.getOpcode() == Opcodes.NEW || insn.getOpcode() == Opcodes.ANEWARRAY;
  }
}

package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Conditionals.Operand;
import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.MethodRef;
import dev.logcensus.internal.code.MethodSummary.CallAtLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** Runs ASM's data-flow analysis over one method and keeps what bears on text. */
final class MethodAnalyzer extends Analyzer<Slot> {
  private static final long STEPS_WITH_CHOICES = 400_000;
  private static final int MAX_BYTES = 8 << 20;
  private static final long MAX_OPERATIONS = 200_000_000;

  private final List<CallAtLine> calls = new ArrayList<>();
  private final Map<Integer, Expression> outputs = new HashMap<>();
  private final Map<String, Expression> staticFields = new HashMap<>();

  private MethodAnalyzer(
      MethodNode method, Budget budget, boolean coarse, Map<Operand, Expression> replacements) {
    super(new ExpressionInterpreter(method, budget, coarse, replacements));
    setComputeLimits(MAX_BYTES, MAX_OPERATIONS);
  }

  /** Throws if the method is malformed or too costly. */
  static MethodSummary summarize(String owner, MethodNode method, Budget budget)
      throws AnalyzerException {
    MethodAnalyzer analyzer =
        new MethodAnalyzer(method, budget.part(STEPS_WITH_CHOICES), false, Map.of());
    try {
      Map<Operand, Expression> replacements =
          Conditionals.replacements(method.instructions, analyzer.analyze(owner, method), budget);
      if (!replacements.isEmpty()) {
        // The analysis starts again, because it never forgets what it made of the first branch.
        analyzer = new MethodAnalyzer(method, budget.part(STEPS_WITH_CHOICES), false, replacements);
        analyzer.analyze(owner, method);
      }
    } catch (AnalyzerException tooCostly) {
      // Choices multiply in some loops. Without them, most statements still have their words.
      analyzer = new MethodAnalyzer(method, budget, true, Map.of());
      analyzer.analyze(owner, method);
    }
    return analyzer.summarize(owner, method);
  }

  private MethodSummary summarize(String owner, MethodNode method) {
    Frame<Slot>[] frames = getFrames();
    boolean hasReceiver = (method.access & Opcodes.ACC_STATIC) == 0;
    List<Integer> builders =
        KnownCalls.builderParameters(new MethodRef(owner, method.name, method.desc, hasReceiver));
    int line = 0;
    for (int i = 0; i < frames.length; i++) {
      AbstractInsnNode insn = method.instructions.get(i);
      Frame<Slot> frame = frames[i];
      if (insn instanceof LineNumberNode number) {
        line = number.line;
      }
      if (frame == null) {
        continue;
      }
      if (insn instanceof MethodInsnNode call && !KnownCalls.isBuilder(call.owner)) {
        MethodRef target = KnownCalls.target(call);
        List<Expression> arguments =
            ExpressionFrame.operands(frame, target).stream().map(Slot::value).toList();
        calls.add(new CallAtLine(new Call(target, arguments, Call.RETURNED), line));
      } else if (insn instanceof FieldInsnNode field && field.getOpcode() == Opcodes.PUTSTATIC) {
        staticFields.merge(field.name, top(frame), MethodAnalyzer::either);
      } else if (insn.getOpcode() >= Opcodes.IRETURN && insn.getOpcode() <= Opcodes.RETURN) {
        if (insn.getOpcode() == Opcodes.ARETURN) {
          outputs.merge(Call.RETURNED, top(frame), MethodAnalyzer::either);
        }
        builders.forEach(index -> noteBuilder(frame, index));
      }
    }

    int parameters = (hasReceiver ? 1 : 0) + Type.getArgumentCount(method.desc);
    return new MethodSummary(
        parameters, List.copyOf(calls), Map.copyOf(outputs), Map.copyOf(staticFields));
  }

  private void noteBuilder(Frame<Slot> frame, int index) {
    for (int local = 0; local < frame.getLocals(); local++) {
      if (frame.getLocal(local).identity() == Slot.identityOfParameter(index)) {
        outputs.merge(index, frame.getLocal(local).value(), MethodAnalyzer::either);
        return;
      }
    }
  }

  private static Expression top(Frame<Slot> frame) {
    return frame.getStack(frame.getStackSize() - 1).value();
  }

  private static Expression either(Expression known, Expression other) {
    return Branches.merge(known, other, false);
  }

  @Override
  protected Frame<Slot> newFrame(int locals, int stack) {
    return new ExpressionFrame(locals, stack);
  }

  @Override
  protected Frame<Slot> newFrame(Frame<? extends Slot> frame) {
    return new ExpressionFrame(frame);
  }
}

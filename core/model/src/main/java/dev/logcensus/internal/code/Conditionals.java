package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Choice;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.StaticField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Finds the conditional expressions that supply the only words of a concatenation, as in {@code
 * name + (on ? " is on" : " is off")}. Each branch would give the statement another template, so
 * only the words that all branches share may stay. A conditional that is the whole message, or that
 * is kept in a variable, chooses between messages and is left alone.
 */
final class Conditionals {
  private static final Pattern BESIDE_SPACE = Pattern.compile("(?<= )|(?= )");

  /** The place on the operand stack of one of an instruction's operands. */
  record Operand(AbstractInsnNode insn, int position) {}

  private Conditionals() {}

  /** Returns what each such operand is to count as, given the frames of a finished analysis. */
  static Map<Operand, Expression> replacements(InsnList code, Frame<Slot>[] frames, Budget budget) {
    Set<AbstractInsnNode> joins = new HashSet<>();
    for (AbstractInsnNode insn : code) {
      if (insn instanceof JumpInsnNode jump && jump.getOpcode() == Opcodes.GOTO) {
        joins.add(jump.label);
      }
    }
    Map<Operand, Expression> replacements = new HashMap<>();
    for (int i = 0; i + 1 < frames.length; i++) {
      int operands = frames[i] == null ? 0 : joinedOperands(code.get(i));
      if (operands == 0 || endsInWords(frames[i + 1])) {
        continue;
      }
      for (int at = frames[i].getStackSize() - operands; at < frames[i].getStackSize(); at++) {
        if (frames[i].getStack(at).value() instanceof Choice choice
            && choice.children().stream().anyMatch(Conditionals::hasOwnText)) {
          // The branches of a conditional expression meet with its value on top of the stack.
          for (int before = i; holds(frames[before], at, choice); before--) {
            budget.spend(choice.size());
            if (frames[before].getStackSize() == at + 1 && joins.contains(code.get(before))) {
              replacements.put(new Operand(code.get(i), at), shared(choice.children()));
              break;
            }
          }
        }
      }
    }
    return replacements;
  }

  /** Returns how many values an instruction adds to a text. */
  private static int joinedOperands(AbstractInsnNode insn) {
    if (insn instanceof InvokeDynamicInsnNode dynamic) {
      return dynamic.bsm.getName().startsWith("makeConcat")
          ? Type.getArgumentCount(dynamic.desc)
          : 0;
    } else if (insn instanceof MethodInsnNode call) {
      return KnownCalls.isBuilder(call.owner)
          ? Type.getArgumentCount(call.desc)
          : KnownCalls.concatenates(KnownCalls.target(call)) ? 2 : 0;
    }
    return 0;
  }

  /** Beside words a choice is a hole anyway, which spares most methods a second analysis. */
  private static boolean endsInWords(Frame<Slot> frame) {
    return frame.getStackSize() > 0 && frame.getStack(frame.getStackSize() - 1).value().hasWords();
  }

  private static boolean holds(@Nullable Frame<Slot> frame, int position, Expression value) {
    return frame != null
        && position < frame.getStackSize()
        && frame.getStack(position).value().equals(value);
  }

  private static boolean hasOwnText(Expression value) {
    return value.hasWords() || value.parts().stream().anyMatch(StaticField.class::isInstance);
  }

  /** The result is a choice, so that words later in the concatenation still make it a hole. */
  private static Expression shared(List<Expression> branches) {
    Expression ends = sharedEnds(branches);
    // Parameters and calls stay, since a facade may pass its caller's message on through them.
    return new Choice(
        ends.hasWords()
            ? List.of(ends)
            : branches.stream().map(Conditionals::withoutOwnText).distinct().toList());
  }

  private static Expression withoutOwnText(Expression branch) {
    return Expression.concat(
        branch.parts().stream().map(part -> hasOwnText(part) ? HOLE : part).toList());
  }

  /** Returns the whole words with which all branches begin and end, with a hole between. */
  private static Expression sharedEnds(List<Expression> branches) {
    List<List<Expression>> all = branches.stream().map(Conditionals::words).toList();
    List<Expression> first = all.get(0);
    int shortest = all.stream().mapToInt(List::size).min().orElse(0);
    int head = 0;
    while (head < shortest && agree(all, head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shortest && agree(all, -1 - tail)) {
      tail++;
    }
    List<Expression> parts = new ArrayList<>(first.subList(0, head));
    parts.add(HOLE);
    parts.addAll(first.subList(first.size() - tail, first.size()));
    return Expression.concat(Wording.of(parts).parts());
  }

  /** A negative index counts from the end. */
  private static boolean agree(List<List<Expression>> all, int index) {
    return all.stream()
            .map(words -> words.get(Math.floorMod(index, words.size())))
            .distinct()
            .count()
        == 1;
  }

  private static List<Expression> words(Expression branch) {
    List<Expression> words = new ArrayList<>();
    for (Expression part : branch.parts()) {
      if (part instanceof Constant constant) {
        BESIDE_SPACE.splitAsStream(constant.text()).map(Constant::new).forEach(words::add);
      } else {
        words.add(HOLE);
      }
    }
    return words;
  }
}

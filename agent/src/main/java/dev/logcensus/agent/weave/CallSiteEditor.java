package dev.logcensus.agent.weave;

import static net.bytebuddy.jar.asm.Opcodes.ACONST_NULL;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.CHECKCAST;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.DUP2;
import static net.bytebuddy.jar.asm.Opcodes.DUP2_X1;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X1;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X2;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.POP;
import static net.bytebuddy.jar.asm.Opcodes.SWAP;

import dev.logcensus.agent.bridge.LogcensusBridge;
import dev.logcensus.agent.bridge.LogcensusHook;
import java.util.List;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls of the hook around some of the calls that a method makes. The added code has no branch
 * and no local variable, so the method's stack map frames stay valid.
 */
final class CallSiteEditor extends MethodVisitor {
  private static final String BRIDGE = Type.getInternalName(LogcensusBridge.class);
  private static final String HOOK = Type.getInternalName(LogcensusHook.class);
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String FIND_HOOK = "(Ljava/lang/Class;)L".concat(HOOK).concat(";");
  private static final int MOST_PUSHED = 4;

  /**
   * By the number of operands: instructions that put a copy of the first one beneath them all, as
   * {@code a b} becomes {@code a a b}.
   */
  private static final int[][] KEEP_FIRST = {{}, {DUP}, {DUP2, POP, DUP_X2, POP}};

  private final String className;
  private final boolean hasThis;
  private final List<Edit> edits;
  private final Runnable onChange;

  CallSiteEditor(
      MethodVisitor next, String className, boolean hasThis, List<Edit> edits, Runnable onChange) {
    super(OpenedClassReader.ASM_API, next);
    this.className = className;
    this.hasThis = hasThis;
    this.edits = edits;
    this.onChange = onChange;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    Edit.Kind kind = null;
    for (Edit edit : edits) {
      if (edit.isOfCalls() && edit.matches(name, descriptor)) {
        kind = edit.kind();
      }
    }
    int[] keepSource = kind == Edit.Kind.FORMATTING_CALL ? keepingSource(opcode, descriptor) : null;
    if (kind == Edit.Kind.ENCODING_CALL) {
      beforeEncoding(Type.getArgumentTypes(descriptor)[1]);
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      afterEncoding();
    } else if (keepSource != null) {
      instructions(keepSource);
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      afterFormatting(Type.getReturnType(descriptor));
    } else {
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    super.visitMaxs(stack + MOST_PUSHED, locals);
  }

  /**
   * Returns the instructions that keep the call's first argument, or else its receiver, for after
   * the call. Null for a call of another shape, which is left alone.
   */
  private static int @Nullable [] keepingSource(int opcode, String descriptor) {
    Type[] arguments = Type.getArgumentTypes(descriptor);
    for (Type argument : arguments) {
      if (argument.getSort() < Type.ARRAY) {
        return null;
      }
    }
    if (Type.getReturnType(descriptor).getSort() < Type.ARRAY) {
      return null;
    }
    if (opcode == INVOKESTATIC) {
      return arguments.length > 0 && arguments.length < KEEP_FIRST.length
          ? KEEP_FIRST[arguments.length]
          : null;
    }
    return arguments.length > 1 ? null : new int[] {arguments.length == 0 ? DUP : DUP_X1};
  }

  /**
   * Emits code that replaces {@code source result} on the stack with the result that the hook
   * returns.
   */
  private void afterFormatting(Type result) {
    pushHook();
    instructions(DUP_X2, POP);
    pushThis();
    callHook("formatted", "(" + OBJECT + OBJECT + OBJECT + ")" + OBJECT);
    super.visitTypeInsn(CHECKCAST, result.getInternalName());
  }

  /**
   * Emits code that turns {@code layout event stream} on the stack into {@code event ours layout
   * event ours}.
   */
  private void beforeEncoding(Type destination) {
    instructions(KEEP_FIRST[2]);
    pushHook();
    instructions(DUP_X2, POP);
    callHook("encoding", "(" + OBJECT + OBJECT + ")" + OBJECT);
    super.visitTypeInsn(CHECKCAST, destination.getInternalName());
    instructions(DUP2_X1);
  }

  private void afterEncoding() {
    instructions(SWAP);
    pushHook();
    instructions(DUP_X2, POP);
    pushThis();
    callHook("encoded", "(" + OBJECT + OBJECT + OBJECT + ")V");
  }

  private void pushHook() {
    onChange.run();
    super.visitLdcInsn(Type.getObjectType(className));
    super.visitMethodInsn(INVOKESTATIC, BRIDGE, "hook", FIND_HOOK, false);
  }

  private void pushThis() {
    if (hasThis) {
      super.visitVarInsn(ALOAD, 0);
    } else {
      instructions(ACONST_NULL);
    }
  }

  private void callHook(String name, String descriptor) {
    super.visitMethodInsn(INVOKEVIRTUAL, HOOK, name, descriptor, false);
  }

  private void instructions(int... opcodes) {
    for (int opcode : opcodes) {
      super.visitInsn(opcode);
    }
  }
}

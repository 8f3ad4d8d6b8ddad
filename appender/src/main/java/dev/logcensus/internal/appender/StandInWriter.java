package dev.logcensus.internal.appender;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V11;

import dev.logcensus.internal.appender.StandInShape.Forward;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the class file of a stand-in. It names no class of logcensus, so it can live in any class
 * loader without holding on to ours.
 */
final class StandInWriter {
  static final String ORIGINAL = "original";
  static final String AFTERWARD = "afterward";
  static final String INSTEAD = "instead";

  /** Has a place for each of the shape's methods, which is filled if that needs a handle. */
  static final String HANDLES = "handles";

  private static final String OBJECT = Type.getDescriptor(Object.class);

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final String name;
  private final StandInShape shape;
  private final Predicate<Method> observed;
  private final Predicate<Method> replaced;

  StandInWriter(
      String name, StandInShape shape, Predicate<Method> observed, Predicate<Method> replaced) {
    this.name = name.replace('.', '/');
    this.shape = shape;
    this.observed = observed;
    this.replaced = replaced;
  }

  byte[] write() {
    writer.visit(
        V11,
        ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC,
        name,
        null,
        Type.getInternalName(shape.parent()),
        shape.interfaces().stream().map(Type::getInternalName).toArray(String[]::new));
    for (String field : List.of(ORIGINAL, AFTERWARD, INSTEAD, HANDLES)) {
      writer.visitField(ACC_PRIVATE | ACC_SYNTHETIC, field, descriptorOf(field), null, null);
    }
    if (shape.hasHarmlessConstructor()) {
      addConstructor();
    }
    List<Forward> forwards = shape.forwards();
    for (int i = 0; i < forwards.size(); i++) {
      addMethod(forwards.get(i), i);
    }
    return writer.toByteArray();
  }

  private void addConstructor() {
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(
        INVOKESPECIAL, Type.getInternalName(shape.parent()), "<init>", "()V", false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private void addMethod(Forward forward, int index) {
    Method method = forward.method();
    String descriptor = Type.getMethodDescriptor(method);
    String signature = method.getName() + descriptor;
    int access = method.getModifiers() & (ACC_PUBLIC | ACC_PROTECTED | ACC_VARARGS);
    MethodVisitor code = writer.visitMethod(access, method.getName(), descriptor, null, null);
    if (signature.equals("equals(" + OBJECT + ")Z")) {
      returnTrueForItself(code);
    }
    if (replaced.test(method)) {
      load(code, INSTEAD);
      loadArguments(code, method);
      callBack(code);
    } else if (!signature.equals("finalize()V")) { // the original is finalized in its own time
      callOriginal(code, forward, index);
    }
    if (observed.test(method)) {
      code.visitInsn(DUP);
      load(code, AFTERWARD);
      code.visitInsn(SWAP);
      code.visitVarInsn(ALOAD, 1);
      code.visitInsn(SWAP);
      callBack(code);
    }
    code.visitInsn(Type.getReturnType(method).getOpcode(IRETURN));
    code.visitMaxs(0, 0);
  }

  /** The original does not know its stand-in, which a collection could then not find again. */
  private static void returnTrueForItself(MethodVisitor code) {
    Label other = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitJumpInsn(IF_ACMPNE, other);
    code.visitInsn(ICONST_1);
    code.visitInsn(IRETURN);
    code.visitLabel(other);
    code.visitFrame(F_SAME, 0, null, 0, null);
  }

  private void callOriginal(MethodVisitor code, Forward forward, int index) {
    Method method = forward.method();
    String descriptor = Type.getMethodDescriptor(method);
    if (forward.needsHandle()) {
      load(code, HANDLES);
      code.visitLdcInsn(index);
      code.visitInsn(AALOAD);
    }
    load(code, ORIGINAL);
    loadArguments(code, method);
    if (forward.needsHandle()) {
      String withReceiver = "(" + OBJECT + descriptor.substring(1);
      code.visitMethodInsn(
          INVOKEVIRTUAL, Type.getInternalName(MethodHandle.class), "invoke", withReceiver, false);
    } else {
      boolean isInterface = forward.owner().isInterface();
      code.visitMethodInsn(
          isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL,
          Type.getInternalName(forward.owner()),
          method.getName(),
          descriptor,
          isInterface);
    }
  }

  private void load(MethodVisitor code, String field) {
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, name, field, descriptorOf(field));
  }

  private String descriptorOf(String field) {
    return Type.getDescriptor(
        switch (field) {
          case ORIGINAL -> shape.parent();
          case HANDLES -> MethodHandle[].class;
          default -> BiConsumer.class;
        });
  }

  private static void loadArguments(MethodVisitor code, Method method) {
    int local = 1;
    for (Type argument : Type.getArgumentTypes(method)) {
      code.visitVarInsn(argument.getOpcode(ILOAD), local);
      local += argument.getSize();
    }
  }

  private static void callBack(MethodVisitor code) {
    code.visitMethodInsn(
        INVOKEINTERFACE,
        Type.getInternalName(BiConsumer.class),
        "accept",
        "(" + OBJECT + OBJECT + ")V",
        true);
  }
}

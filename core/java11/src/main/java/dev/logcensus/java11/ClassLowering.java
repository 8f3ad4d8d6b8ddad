package dev.logcensus.java11;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites one class file for Java 11. Records become plain classes, seals go, and two calls that
 * the source makes everywhere become what Java 17's library does for them. All else that javac
 * emits for Java 17 already runs on 11.
 */
final class ClassLowering {
  private static final int MAJOR_VERSION_OFFSET = 6;

  private ClassLowering() {}

  static boolean isTooNew(byte[] classFile) {
    return ByteBuffer.wrap(classFile).getShort(MAJOR_VERSION_OFFSET) > Opcodes.V11;
  }

  static byte[] lower(byte[] classFile) {
    ClassNode type = new ClassNode();
    Remapper withoutRecord =
        new SimpleRemapper(Opcodes.ASM9, "java/lang/Record", "java/lang/Object");
    new ClassReader(classFile).accept(new ClassRemapper(type, withoutRecord), 0);
    type.version = Opcodes.V11;
    type.access &= ~Opcodes.ACC_RECORD;
    type.recordComponents = null;
    type.permittedSubclasses = null;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call) {
          replaceNewerCall(method, call);
        } else if (instruction instanceof InvokeDynamicInsnNode call
            && RecordMethods.isMadeBy(call)) {
          RecordMethods.write(method, call);
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void replaceNewerCall(MethodNode method, MethodInsnNode call) {
    MethodNode instead = new MethodNode();
    switch (call.owner + "." + call.name) {
      case "java/lang/String.formatted" ->
          callStatic(instead, String.class, "String format(String, Object[])");
      case "java/util/stream/Stream.toList" -> {
        instead.visitMethodInsn(
            Opcodes.INVOKEINTERFACE, call.owner, "toArray", "()[Ljava/lang/Object;", true);
        callStatic(instead, Arrays.class, "java.util.List asList(Object[])");
        callStatic(instead, Collections.class, "java.util.List unmodifiableList(java.util.List)");
      }
      default -> {
        return;
      }
    }
    method.instructions.insert(call, instead.instructions);
    method.instructions.remove(call);
  }

  private static void callStatic(MethodVisitor code, Class<?> owner, String declaration) {
    Method method = Method.getMethod(declaration);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(owner),
        method.getName(),
        method.getDescriptor(),
        false);
  }
}

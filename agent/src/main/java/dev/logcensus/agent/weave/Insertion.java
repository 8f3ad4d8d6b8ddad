package dev.logcensus.agent.weave;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_5;

import dev.logcensus.agent.bridge.LogcensusBridge;
import dev.logcensus.agent.bridge.LogcensusHook;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites one class file. The added code has no branch, so the stack map frames stay valid and no
 * other class is looked at; and it adds no member, so a loaded class can take it.
 */
final class Insertion {
  private static final String BRIDGE = Type.getInternalName(LogcensusBridge.class);
  private static final String HOOK = Type.getInternalName(LogcensusHook.class);
  private static final String FIND_HOOK = "(Ljava/lang/Class;)L".concat(HOOK).concat(";");
  private static final int MAJOR_VERSION_AT = 6;
  private static final int MOST_PUSHED = 3;

  private final ClassNode type;
  private final Target target;
  private boolean changed;

  private Insertion(ClassNode type, Target target) {
    this.type = type;
    this.target = target;
  }

  /** Null if the class has no place for the hook. */
  static byte @Nullable [] into(byte[] classFile, Target target) {
    // ASM refuses the version of a JDK newer than itself, though it could read these classes.
    ByteBuffer input = ByteBuffer.wrap(classFile.clone());
    short version = input.getShort(MAJOR_VERSION_AT);
    ClassReader reader =
        new ClassReader(input.putShort(MAJOR_VERSION_AT, (short) Math.min(version, V17)).array());
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    if (target.framework() == Framework.RELOAD4J && standsInForReload4j(type)) {
      return null;
    }
    Insertion insertion = new Insertion(type, target);
    for (MethodNode method : type.methods) {
      insertion.edit(method);
    }
    if (!insertion.changed) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    // A class is a constant only from Java 5 on.
    return ByteBuffer.wrap(writer.toByteArray())
        .putShort(MAJOR_VERSION_AT, (short) Math.max(version, V1_5))
        .array();
  }

  /** Bridges have a class of the same name, which wraps a logger of their far side. */
  private static boolean standsInForReload4j(ClassNode type) {
    for (FieldNode field : type.fields) {
      if (field.desc.endsWith("/Logger;") && !field.desc.startsWith("Lorg/apache/log4j/")) {
        return true;
      }
    }
    return false;
  }

  private void edit(MethodNode method) {
    boolean named = (method.access & ACC_STATIC) == 0 && matches(method.name, method.desc);
    int freeLocal = method.maxLocals;
    InsnList code = method.instructions;
    if (named && target.place() == Target.Place.ENTRY && code.size() > 0) {
      code.insert(logged(method, 0, 1));
    }
    for (AbstractInsnNode at : code.toArray()) {
      if (named && target.place() == Target.Place.EXIT && at.getOpcode() == RETURN) {
        code.insertBefore(at, logged(method, 0, 0));
      } else if (at instanceof MethodInsnNode call && returnsObject(call) && matches(call)) {
        if (target.place() == Target.Place.RESULT) {
          code.insert(call, loggedResult(method));
        } else if (target.place() == Target.Place.FORMATTING) {
          surround(method, call, freeLocal);
        }
      }
    }
  }

  private InsnList logged(MethodNode method, int receiver, int event) {
    InsnList code = findHook(method);
    code.add(new VarInsnNode(ALOAD, receiver));
    code.add(new VarInsnNode(ALOAD, event));
    code.add(callLogged());
    return code;
  }

  /** The result stays on the stack, and stands for the receiver too. */
  private InsnList loggedResult(MethodNode method) {
    InsnList code = findHook(method);
    code.insert(new InsnNode(DUP));
    code.add(new InsnNode(SWAP));
    code.add(new InsnNode(DUP));
    code.add(callLogged());
    return code;
  }

  /** Passes the call's operands through spare locals, so that the first is at hand afterwards. */
  private void surround(MethodNode method, MethodInsnNode call, int freeLocal) {
    Type[] operands = Type.getArgumentTypes(call.desc);
    if (operands.length == 0 && call.getOpcode() != INVOKESTATIC) {
      operands = new Type[] {Type.getObjectType(call.owner)};
    }
    if (operands.length == 0 || operands[0].getSort() != Type.OBJECT) {
      return;
    }
    InsnList before = new InsnList();
    int local = freeLocal;
    for (Type operand : operands) {
      before.insert(new VarInsnNode(operand.getOpcode(ISTORE), local));
      before.add(new VarInsnNode(operand.getOpcode(ILOAD), local));
      local += operand.getSize();
    }
    method.maxLocals = Math.max(method.maxLocals, local);
    InsnList after = findHook(method);
    after.add(new InsnNode(SWAP));
    after.add(new VarInsnNode(ALOAD, freeLocal));
    after.add(
        new MethodInsnNode(
            INVOKEVIRTUAL,
            HOOK,
            "formatted",
            "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"));
    after.add(new TypeInsnNode(CHECKCAST, Type.getReturnType(call.desc).getInternalName()));
    method.instructions.insertBefore(call, before);
    method.instructions.insert(call, after);
  }

  private InsnList findHook(MethodNode method) {
    changed = true;
    method.maxStack += MOST_PUSHED;
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(Type.getObjectType(type.name)));
    code.add(new MethodInsnNode(INVOKESTATIC, BRIDGE, "hook", FIND_HOOK));
    return code;
  }

  private static MethodInsnNode callLogged() {
    return new MethodInsnNode(
        INVOKEVIRTUAL, HOOK, "logged", "(Ljava/lang/Object;Ljava/lang/Object;)V");
  }

  private static boolean returnsObject(MethodInsnNode call) {
    return call.desc.endsWith(";");
  }

  private boolean matches(MethodInsnNode call) {
    return matches(call.name, call.desc) || call.owner.equals(target.member());
  }

  private boolean matches(String name, String descriptor) {
    return target.member().startsWith(name) && name.concat(descriptor).startsWith(target.member());
  }
}

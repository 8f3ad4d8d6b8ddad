package dev.logcensus.stress.faults;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loads a copy of logcensus that passes the {@link Tripwire} at every call and allocation. */
final class TrippingLoader extends ClassLoader {
  private static final Pattern REWRITTEN =
      Pattern.compile(
          "dev\\.logcensus\\.internal\\.(engine\\.Engine|(capture|aggregate|summary|sketch|miner)\\..*)");

  TrippingLoader() {
    super(TrippingLoader.class.getClassLoader());
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith("dev.logcensus.") || name.equals(Tripwire.class.getName())) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] bytes = in.readAllBytes();
      bytes = REWRITTEN.matcher(name).matches() ? rewrite(name, bytes) : bytes;
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static byte[] rewrite(String type, byte[] bytes) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor tripping =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return new Trips(
                type + "." + name, super.visitMethod(access, name, descriptor, signature, thrown));
          }
        };
    new ClassReader(bytes).accept(tripping, 0);
    return writer.toByteArray();
  }

  private static final class Trips extends MethodVisitor {
    private final String method;
    private int line;

    Trips(String method, MethodVisitor next) {
      super(Opcodes.ASM9, next);
      this.method = method;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
      super.visitLineNumber(number, start);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      // A lock has stack in reserve. It finishes its work, and only then is the overflow thrown.
      if (!owner.endsWith("ReentrantLock")) {
        trip(name);
      }
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      if (name.equals("tryLock")) {
        trip(name);
      }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      super.visitIntInsn(opcode, operand);
      if (opcode == Opcodes.NEWARRAY) {
        trip("an array");
      }
    }

    private void trip(String what) {
      super.visitLdcInsn(Tripwire.PLACES.size());
      Tripwire.PLACES.add("%s, line %d, at %s".formatted(method, line, what));
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, Type.getInternalName(Tripwire.class), "pass", "(I)V", false);
    }
  }
}

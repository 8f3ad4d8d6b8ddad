package dev.logcensus.internal.code;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Holds the bytes of one class, with its parents, nested classes and constant fields. Methods are
 * parsed only on request. The constructor throws an unchecked exception if the bytes are malformed.
 */
final class ClassFile {
  private static final int UTF8_TAG = 1;
  private static final int CLASS_TAG = 7;
  private static final int STRING_TAG = 8;
  private static final int NAME_BITS = 1024;

  private final byte[] bytes;

  /** In internal form, such as {@code com/shop/Cart}, like all class names here. */
  final String name;

  /** The superclass, then the interfaces. */
  final List<String> parents = new ArrayList<>();

  boolean isEnum;

  final List<String> nested = new ArrayList<>();
  final Set<String> finalFields = new HashSet<>();

  /** A bit for the hash of each method's name, to spare a pass over a class that lacks it. */
  private final BitSet methodNames = new BitSet();

  @Nullable String sourceFile;
  boolean anonymous;

  /** Takes over the array. */
  ClassFile(String name, byte[] bytes) {
    // ASM refuses a version that it does not know, though the format rarely changes with one.
    bytes[6] = 0;
    bytes[7] = Opcodes.V17;
    this.name = name;
    this.bytes = bytes;
    reader().accept(new Outline(), ClassReader.SKIP_CODE);
  }

  /** False only if the class declares no method of this name. */
  boolean mayDeclare(String method) {
    return methodNames.get(method.hashCode() & (NAME_BITS - 1));
  }

  /**
   * Parses the methods whose name and descriptor are wanted, one at a time, up to the first that is
   * malformed. What the action throws is passed on.
   */
  void readMethods(BiPredicate<String, String> wanted, Consumer<MethodNode> action) {
    var methods =
        new ClassVisitor(Opcodes.ASM9) {
          boolean inAction;

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            if (!wanted.test(requireNonNull(method), requireNonNull(descriptor))) {
              return null;
            }
            return new MethodNode(Opcodes.ASM9, access, method, descriptor, null, null) {
              // ASM does not check these, and a bad one would fail later and look like a bug.
              @Override
              public void visitMethodInsn(
                  int opcode, String owner, String callee, String type, boolean isInterface) {
                Type.getArgumentTypes(type);
                super.visitMethodInsn(
                    opcode, requireNonNull(owner), requireNonNull(callee), type, isInterface);
              }

              @Override
              public void visitFieldInsn(int opcode, String owner, String field, String type) {
                super.visitFieldInsn(opcode, requireNonNull(owner), requireNonNull(field), type);
              }

              @Override
              public void visitEnd() {
                inAction = true;
                action.accept(this);
                inAction = false;
              }
            };
          }
        };
    try {
      reader().accept(methods, ClassReader.SKIP_FRAMES);
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      if (methods.inAction) {
        throw e;
      }
    }
  }

  /** Returns the string constants, among them the recipes of concatenations. */
  List<String> strings() {
    return pool(STRING_TAG);
  }

  /** Returns the classes that this one names, except in descriptors. */
  List<String> references() {
    return pool(CLASS_TAG).stream().filter(type -> !type.startsWith("[")).toList();
  }

  /**
   * Returns all that could be a format: the string constants, and the values of annotations. Those
   * are stored like names and descriptors, which have no spaces or placeholders.
   */
  List<String> formats() {
    List<String> formats = new ArrayList<>(strings());
    pool(UTF8_TAG).stream()
        .filter(text -> text.chars().anyMatch(c -> c == ' ' || c == '{' || c == '%'))
        .forEach(formats::add);
    return formats;
  }

  /** Returns the texts of one kind of entry in the constant pool, without the malformed ones. */
  private List<String> pool(int tag) {
    ClassReader reader = reader();
    List<String> texts = new ArrayList<>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      // The second half of a long or a double has no offset.
      if (offset == 0 || bytes[offset - 1] != tag) {
        continue;
      }
      try {
        int text = tag == UTF8_TAG ? offset : reader.getItem(reader.readUnsignedShort(offset));
        if (bytes[text - 1] == UTF8_TAG) {
          texts.add(
              new DataInputStream(new ByteArrayInputStream(bytes, text, bytes.length - text))
                  .readUTF());
        }
      } catch (IOException | IndexOutOfBoundsException malformed) {
        // The other entries are still good.
      }
    }
    return texts;
  }

  int length() {
    return bytes.length;
  }

  /** Returns roughly the bytes that it keeps alive. */
  int bytes() {
    return 480 + bytes.length + 100 * (parents.size() + nested.size() + finalFields.size());
  }

  private ClassReader reader() {
    return new ClassReader(bytes) {
      /** ASM would allocate whatever length an attribute claims before it finds that false. */
      @Override
      public byte[] readBytes(int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return super.readBytes(offset, length);
      }
    };
  }

  private final class Outline extends ClassVisitor {
    Outline() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visit(
        int version,
        int access,
        String self,
        String signature,
        String parent,
        String[] interfaces) {
      isEnum = (access & Opcodes.ACC_ENUM) != 0;
      parents.add(parent);
      parents.addAll(Arrays.asList(interfaces));
      parents.removeIf(type -> type == null || LoggingNames.isPlatform(type));
    }

    @Override
    public void visitSource(String file, String debug) {
      sourceFile = file;
    }

    @Override
    public void visitInnerClass(String inner, String outer, @Nullable String simple, int access) {
      if (inner.equals(name)) {
        anonymous = simple == null;
      } else if (inner.startsWith(name.endsWith("$") ? name : name + "$")) {
        nested.add(inner);
      }
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String method, String descriptor, String signature, String[] thrown) {
      methodNames.set(method.hashCode() & (NAME_BITS - 1));
      return null;
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String field, String descriptor, String signature, Object value) {
      int constant = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
      if ((access & constant) == constant && descriptor.startsWith("L")) {
        finalFields.add(field);
      }
      return null;
    }
  }
}

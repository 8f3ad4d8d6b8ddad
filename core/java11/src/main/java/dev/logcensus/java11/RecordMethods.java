package dev.logcensus.java11;

import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes a record's equals, hashCode and toString, which Java 17 would link at run time. */
final class RecordMethods {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type OBJECTS = Type.getType(Objects.class);
  private static final Type BUILDER = Type.getType(StringBuilder.class);
  private static final int HASH_FACTOR = 31;

  private final GeneratorAdapter code;
  private final Type record;
  private final List<Handle> fields;

  private RecordMethods(MethodNode method, Object[] bootstrapArguments) {
    code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    // The arguments are the class, the names of its components, and a getter for each.
    record = (Type) bootstrapArguments[0];
    fields = Stream.of(bootstrapArguments).skip(2).map(Handle.class::cast).toList();
  }

  static boolean isMadeBy(InvokeDynamicInsnNode call) {
    return call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods");
  }

  /** Replaces the whole body of the method, which is only that call. */
  static void write(MethodNode method, InvokeDynamicInsnNode call) {
    method.instructions.clear();
    method.localVariables = null;
    RecordMethods writer = new RecordMethods(method, call.bsmArgs);
    switch (call.name) {
      case "equals" -> writer.writeEquals();
      case "hashCode" -> writer.writeHashCode();
      default -> writer.writeToString();
    }
    writer.code.returnValue();
  }

  private void writeEquals() {
    Label differs = code.newLabel();
    code.loadArg(0);
    code.instanceOf(record);
    code.ifZCmp(GeneratorAdapter.EQ, differs);
    for (Handle field : fields) {
      Type type = loadOwn(field);
      code.loadArg(0);
      code.checkCast(record);
      code.getField(record, field.getName(), type);
      if (isPrimitive(type)) {
        code.invokeStatic(
            boxOf(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
        code.ifZCmp(GeneratorAdapter.NE, differs);
      } else {
        code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, differs);
      }
    }
    code.push(true);
    code.returnValue();
    code.mark(differs);
    code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    code.push(false);
  }

  private void writeHashCode() {
    code.push(0);
    for (Handle field : fields) {
      code.push(HASH_FACTOR);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      Type type = loadOwn(field);
      code.invokeStatic(
          isPrimitive(type) ? boxOf(type) : OBJECTS,
          new Method("hashCode", Type.INT_TYPE, new Type[] {isPrimitive(type) ? type : OBJECT}));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
  }

  private void writeToString() {
    code.newInstance(BUILDER);
    code.dup();
    code.invokeConstructor(BUILDER, Method.getMethod("void <init>()"));
    append(record.getClassName().replaceFirst(".*[.$]\\d*", "") + "[");
    for (Handle field : fields) {
      append((field.equals(fields.get(0)) ? "" : ", ") + field.getName() + "=");
      code.valueOf(loadOwn(field));
      appendTop();
    }
    append("]");
    code.invokeVirtual(BUILDER, Method.getMethod("String toString()"));
  }

  private void append(String text) {
    code.push(text);
    appendTop();
  }

  private void appendTop() {
    code.invokeVirtual(BUILDER, Method.getMethod("StringBuilder append(Object)"));
  }

  private Type loadOwn(Handle field) {
    Type type = Type.getType(field.getDesc());
    code.loadThis();
    code.getField(record, field.getName(), type);
    return type;
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private static Type boxOf(Type primitive) {
    MethodType getter = MethodType.fromMethodDescriptorString("()" + primitive, null);
    return Type.getType(getter.wrap().returnType());
  }
}

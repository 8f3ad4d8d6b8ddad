package dev.logcensus.internal.appender;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V11;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Wraps an application's encoder or layout so that we see what it makes. The wrapper is a generated
 * subclass of the original's class, so application code that casts its own encoder keeps working.
 * Every public method is forwarded to the original.
 */
public final class ObservingProxy {
  private static final String NAME = "dev/logcensus/internal/generated/ObservingProxy";
  private static final String OBJECT = Type.getDescriptor(Object.class);
  private static final String CALLBACK = Type.getDescriptor(BiConsumer.class);

  private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();
  private final Set<String> observed;

  /** {@code observed} names the methods that turn an event, their first argument, into output. */
  public ObservingProxy(Set<String> observed) {
    this.observed = observed;
  }

  /**
   * Makes a wrapper.
   *
   * @param afterward gets the event and the result of each observed method that returns one
   * @param instead if given, gets both arguments of each observed method that returns nothing, and
   *     is called in its place
   */
  public synchronized Object wrap(
      Object original,
      BiConsumer<Object, Object> afterward,
      @Nullable BiConsumer<Object, Object> instead)
      throws ReflectiveOperationException {
    Class<?> type = original.getClass();
    Constructor<?> constructor = constructors.get(type);
    if (constructor == null) {
      constructor =
          new ProxyLoader(type.getClassLoader())
              .define(generate(type, observed, instead != null))
              .getConstructor(Object.class, BiConsumer.class, BiConsumer.class);
      constructors.put(type, constructor);
    }
    return constructor.newInstance(original, afterward, instead);
  }

  /**
   * Whether a wrapper can safely replace this object. It cannot for a public final class, since the
   * application's casts would fail. Log4j's own layouts are wrapped all the same: they are
   * immutable, so a cast would gain nothing.
   */
  public static boolean canStandFor(Object original) {
    Class<?> type = original.getClass();
    return !Modifier.isPublic(type.getModifiers())
        || !Modifier.isFinal(type.getModifiers())
        || isProxy(original)
        || type.getName().startsWith("org.apache.logging.log4j.");
  }

  /** Whether this is such a wrapper, whichever copy of logcensus made it. */
  public static boolean isProxy(Object candidate) {
    return candidate.getClass().getName().equals(NAME.replace('/', '.'));
  }

  private static byte[] generate(Class<?> type, Set<String> observed, boolean replaces) {
    Class<?> parent = type;
    while (!canBeExtended(parent)) {
      parent = parent.getSuperclass();
    }
    Set<Class<?>> interfaces = new LinkedHashSet<>();
    collectInterfaces(type, interfaces);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        V11,
        ACC_PUBLIC | ACC_FINAL,
        NAME,
        null,
        Type.getInternalName(parent),
        interfaces.stream().map(Type::getInternalName).toArray(String[]::new));
    addConstructor(writer, parent);

    List<Class<?>> owners = new ArrayList<>(List.of(parent));
    owners.addAll(interfaces);
    Set<String> written = new HashSet<>();
    for (Class<?> owner : owners) {
      for (Method method : owner.getMethods()) {
        if (written.add(method.getName() + Type.getMethodDescriptor(method))
            && (method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
          addMethod(writer, owner, method, observed.contains(method.getName()), replaces);
        }
      }
    }
    return writer.toByteArray();
  }

  private static boolean canBeExtended(Class<?> type) {
    return isVisible(type)
        && !Modifier.isFinal(type.getModifiers())
        && Arrays.stream(type.getDeclaredConstructors())
            .anyMatch(
                constructor ->
                    constructor.getParameterCount() == 0
                        && (constructor.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED))
                            != 0);
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !type.isSealed()
        && type.getModule().isExported(type.getPackageName());
  }

  private static void collectInterfaces(@Nullable Class<?> type, Set<Class<?>> found) {
    if (type != null) {
      if (type.isInterface() && isVisible(type)) {
        found.add(type);
      }
      collectInterfaces(type.getSuperclass(), found);
      for (Class<?> implemented : type.getInterfaces()) {
        collectInterfaces(implemented, found);
      }
    }
  }

  private static void addConstructor(ClassWriter writer, Class<?> parent) {
    MethodVisitor code =
        writer.visitMethod(
            ACC_PUBLIC, "<init>", "(" + OBJECT + CALLBACK + CALLBACK + ")V", null, null);
    List<String> fields = List.of("original", "afterward", "instead");
    for (int i = 0; i < fields.size(); i++) {
      String descriptor = i == 0 ? OBJECT : CALLBACK;
      writer.visitField(ACC_PRIVATE | ACC_FINAL, fields.get(i), descriptor, null, null);
    }
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, Type.getInternalName(parent), "<init>", "()V", false);
    for (int i = 0; i < fields.size(); i++) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, i + 1);
      code.visitFieldInsn(PUTFIELD, NAME, fields.get(i), i == 0 ? OBJECT : CALLBACK);
    }
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private static void addMethod(
      ClassWriter writer, Class<?> owner, Method method, boolean isNamed, boolean replaces) {
    String descriptor = Type.getMethodDescriptor(method);
    Type result = Type.getReturnType(method);
    boolean observes =
        isNamed && method.getParameterCount() > 0 && !method.getReturnType().isPrimitive();
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC, method.getName(), descriptor, null, null);
    if (!owner.isInterface() && !Modifier.isAbstract(method.getModifiers())) {
      callParentWhileConstructing(code, owner, method);
    }
    if (isNamed
        && method.getParameterCount() == 2
        && method.getReturnType() == void.class
        && replaces) {
      load(code, "instead", CALLBACK);
      loadArguments(code, method);
      callBack(code);
    } else {
      load(code, "original", OBJECT);
      code.visitTypeInsn(CHECKCAST, Type.getInternalName(owner));
      loadArguments(code, method);
      code.visitMethodInsn(
          owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL,
          Type.getInternalName(owner),
          method.getName(),
          descriptor,
          owner.isInterface());
    }
    if (observes) {
      code.visitInsn(DUP);
      load(code, "afterward", CALLBACK);
      code.visitInsn(SWAP);
      code.visitVarInsn(ALOAD, 1);
      code.visitInsn(SWAP);
      callBack(code);
    }
    code.visitInsn(result.getOpcode(IRETURN));
    code.visitMaxs(0, 0);
  }

  /** The parent's constructor may call setters, which must not reach the original. */
  private static void callParentWhileConstructing(
      MethodVisitor code, Class<?> parent, Method method) {
    Label constructed = new Label();
    load(code, "original", OBJECT);
    code.visitJumpInsn(IFNONNULL, constructed);
    code.visitVarInsn(ALOAD, 0);
    loadArguments(code, method);
    code.visitMethodInsn(
        INVOKESPECIAL,
        Type.getInternalName(parent),
        method.getName(),
        Type.getMethodDescriptor(method),
        false);
    code.visitInsn(Type.getReturnType(method).getOpcode(IRETURN));
    code.visitLabel(constructed);
    code.visitFrame(F_SAME, 0, null, 0, null);
  }

  private static void load(MethodVisitor code, String field, String descriptor) {
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, NAME, field, descriptor);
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

  /**
   * Each generated class has a loader of its own, so that it can be unloaded with its last
   * instance.
   */
  private static final class ProxyLoader extends ClassLoader {
    ProxyLoader(@Nullable ClassLoader parent) {
      super(parent);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }
}

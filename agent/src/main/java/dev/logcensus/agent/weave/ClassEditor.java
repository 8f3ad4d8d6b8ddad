package dev.logcensus.agent.weave;

import static net.bytebuddy.jar.asm.Opcodes.ACC_ABSTRACT;
import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.V1_5;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Applies a target's edits to one class file, with Byte Buddy's {@link Advice} and its visitors. It
 * adds no member, so a loaded class can take the result.
 *
 * <p>Byte Buddy's {@code AgentBuilder} and type pool are left out. They would read the class's
 * supertypes through the application's loaders, and double what the agent adds to start-up.
 */
final class ClassEditor extends ClassVisitor {
  private static final Map<Edit.Kind, Advice> ADVICE = new ConcurrentHashMap<>();

  private final Target target;
  private String className = "";
  private int version;
  private boolean isImitation;
  private boolean changed;

  private ClassEditor(ClassWriter writer, Target target) {
    super(OpenedClassReader.ASM_API, writer);
    this.target = target;
  }

  /** Null if the class has no place for the hook. */
  static byte @Nullable [] edit(byte[] classFile, Target target) {
    ClassReader reader = OpenedClassReader.of(classFile, /* experimental= */ true);
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassEditor editor = new ClassEditor(writer, target);
    reader.accept(editor, ClassReader.EXPAND_FRAMES);
    return editor.changed && !editor.isImitation ? writer.toByteArray() : null;
  }

  @Override
  public void visit(
      int classVersion,
      int access,
      String name,
      String signature,
      String parent,
      String[] interfaces) {
    className = name;
    // A class can be a constant only from Java 5 on.
    version = (classVersion & 0xffff) < V1_5 ? V1_5 : classVersion;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    // A bridge from Log4j 1 has its own Category class, which wraps a logger of another framework
    // and must not be instrumented.
    isImitation |=
        target.framework() == Framework.RELOAD4J
            && descriptor.endsWith("/Logger;")
            && !descriptor.startsWith("Lorg/apache/log4j/");
    return super.visitField(access, name, descriptor, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor visitor = super.visitMethod(access, name, descriptor, signature, exceptions);
    boolean hasThis = (access & ACC_STATIC) == 0 && !name.equals("<init>");
    boolean editsCalls = false;
    for (Edit edit : target.edits()) {
      editsCalls |= edit.isOfCalls();
      boolean fits =
          hasThis != (edit.kind() == Edit.Kind.STARTING_AGENT) && (access & ACC_ABSTRACT) == 0;
      if (!edit.isOfCalls() && fits && edit.matches(name, descriptor)) {
        if (edit.kind() == Edit.Kind.DISPATCHING) {
          // The advice that comes first here ends up outermost, so a skip also skips the counting.
          visitor = advise(adviceFor(Edit.Kind.LIMITING_EVENT), visitor, access, name, descriptor);
        } else if (edit.kind() == Edit.Kind.ENTERING) {
          visitor = advise(adviceFor(Edit.Kind.LIMITING_CALL), visitor, access, name, descriptor);
        }
        visitor = advise(adviceFor(edit.kind()), visitor, access, name, descriptor);
        changed = true;
      }
    }
    return editsCalls
        ? new CallSiteEditor(visitor, className, hasThis, target.edits(), () -> changed = true)
        : visitor;
  }

  private MethodVisitor advise(
      Advice advice, MethodVisitor next, int access, String name, String descriptor) {
    TypeDescription type = describe(Type.getObjectType(className));
    List<TypeDescription.Generic> parameters = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      parameters.add(describe(parameter).asGenericType());
    }
    MethodDescription method =
        new MethodDescription.Latent(
            type,
            new MethodDescription.Token(
                name,
                access,
                describe(Type.getReturnType(descriptor)).asGenericType(),
                parameters));
    Implementation.Context context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            type,
            new AuxiliaryType.NamingStrategy.Suffixing("unused"),
            TypeInitializer.None.INSTANCE,
            ClassFileVersion.ofMinorMajor(version),
            ClassFileVersion.ofMinorMajor(version),
            Implementation.Context.FrameGeneration.EXPAND);
    return advice.wrap(
        type, method, next, context, TypePool.Empty.INSTANCE, 0, ClassReader.EXPAND_FRAMES);
  }

  /** Describes a type by its name alone, which is all that our advice needs to know of it. */
  private static TypeDescription describe(Type type) {
    return switch (type.getSort()) {
      case Type.VOID -> TypeDescription.ForLoadedType.of(void.class);
      case Type.BOOLEAN -> TypeDescription.ForLoadedType.of(boolean.class);
      case Type.INT -> TypeDescription.ForLoadedType.of(int.class);
      case Type.LONG -> TypeDescription.ForLoadedType.of(long.class);
      case Type.ARRAY ->
          TypeDescription.ArrayProjection.of(describe(type.getElementType()), type.getDimensions());
      case Type.OBJECT ->
          new TypeDescription.Latent(
              type.getClassName(),
              ACC_PUBLIC,
              TypeDescription.ForLoadedType.of(Object.class).asGenericType());
      default -> throw new IllegalArgumentException("no advised method takes a " + type);
    };
  }

  /** Two threads may both read an advice, since neither may wait while it loads a class. */
  private static Advice adviceFor(Edit.Kind kind) {
    Advice advice = ADVICE.get(kind);
    if (advice == null) {
      Class<?> source =
          switch (kind) {
            case DISPATCHING -> Advices.Dispatching.class;
            case LIMITING_EVENT -> Advices.LimitingEvent.class;
            case LIMITING_CALL -> Advices.LimitingCall.class;
            case FILLING_IN -> Advices.FillingIn.class;
            case ENTERING -> Advices.LeavingEntry.class;
            case STARTING_AGENT -> Advices.StartingAgent.class;
            case STOPPING -> Advices.Stopping.class;
            default -> Advices.Reconfiguring.class;
          };
      advice = Advice.to(source);
      ADVICE.put(kind, advice);
    }
    return advice;
  }
}

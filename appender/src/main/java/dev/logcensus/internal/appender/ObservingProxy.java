package dev.logcensus.internal.appender;

import dev.logcensus.internal.appender.StandInShape.Forward;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes stand-ins for an application's encoders and layouts, so that we see what those make. A
 * stand-in is of a generated subclass, so casts keep working. Its methods are forwarded to the
 * original, and none of the application's constructors or finalizers runs for it.
 */
public final class ObservingProxy {
  @SuppressWarnings("ArrayRecordComponent") // generated code reads it, and nothing compares it
  private record Maker(Constructor<?> constructor, MethodHandle[] handles) {}

  private final Map<Class<?>, Maker> makers = new HashMap<>();
  private final Set<String> observed;
  private final Predicate<Method> replaced;

  /** {@code observed} names the methods that turn an event, their first argument, into output. */
  public ObservingProxy(Set<String> observed) {
    this(observed, method -> false);
  }

  /** {@code replaced} picks methods that take two objects and return nothing. */
  public ObservingProxy(Set<String> observed, Predicate<Method> replaced) {
    this.observed = observed;
    this.replaced = replaced;
  }

  /**
   * Makes a stand-in. Returns null if none could replace the original without a change to what the
   * application does.
   *
   * @param afterward gets the event and the result of each observed method that returns an object
   * @param instead gets both arguments of each replaced method, and is called in its place
   */
  public synchronized @Nullable Object wrap(
      Object original,
      BiConsumer<Object, Object> afterward,
      @Nullable BiConsumer<Object, Object> instead)
      throws ReflectiveOperationException {
    Maker maker = makers.get(original.getClass());
    if (maker == null) {
      StandInShape shape = shapeFor(original.getClass());
      if (shape == null) {
        return null;
      }
      maker = makerFor(original.getClass(), shape);
      makers.put(original.getClass(), maker);
    }
    Object standIn = maker.constructor.newInstance();
    set(standIn, StandInWriter.ORIGINAL, original);
    set(standIn, StandInWriter.AFTERWARD, afterward);
    set(standIn, StandInWriter.INSTEAD, instead);
    set(standIn, StandInWriter.HANDLES, maker.handles);
    // The fields cannot be final, and logging threads find the stand-in without a lock.
    VarHandle.releaseFence();
    return standIn;
  }

  /** Whether this is a stand-in, whichever copy of logcensus made it. */
  public static boolean isProxy(Object candidate) {
    return candidate.getClass().getName().contains(StandInShape.MARK);
  }

  private static @Nullable StandInShape shapeFor(Class<?> type) {
    StandInShape shape = StandInShape.of(type);
    return shape != null && (BlankInstances.canBeMade() || shape.hasHarmlessConstructor())
        ? shape
        : null;
  }

  private Maker makerFor(Class<?> type, StandInShape shape) throws ReflectiveOperationException {
    List<Forward> forwards = shape.forwards();
    MethodHandle[] handles = new MethodHandle[forwards.size()];
    for (int i = 0; i < handles.length; i++) {
      if (forwards.get(i).needsHandle()) {
        handles[i] = MethodHandles.lookup().unreflect(forwards.get(i).method()).asFixedArity();
      }
    }
    return new Maker(BlankInstances.constructorOf(define(type, shape)), handles);
  }

  /**
   * A class in the application's loader is never unloaded before that loader. So it is named after
   * its content, and serves later configurations and other copies of logcensus too.
   */
  private Class<?> define(Class<?> type, StandInShape shape) throws ReflectiveOperationException {
    String parent = shape.parent().getName();
    String suffix =
        parent.substring(parent.lastIndexOf('.') + 1)
            + StandInShape.MARK
            + Integer.toHexString(Arrays.hashCode(write("Unnamed", shape)));
    if (!shape.isBesideOriginal()) {
      return new ProxyLoader(type.getClassLoader())
          .define(write("dev.logcensus.internal.generated." + suffix, shape));
    }
    String name = type.getPackageName().isEmpty() ? suffix : type.getPackageName() + "." + suffix;
    ObservingProxy.class.getModule().addReads(type.getModule());
    MethodHandles.Lookup beside = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    try {
      return beside.defineClass(write(name, shape));
    } catch (LinkageError definedBefore) {
      // Asking first could find the class that a parent loader has for its own copy of the type.
      return beside.findClass(name).asSubclass(shape.parent());
    }
  }

  private byte[] write(String name, StandInShape shape) {
    return new StandInWriter(name, shape, this::isObserved, replaced).write();
  }

  private boolean isObserved(Method method) {
    return observed.contains(method.getName())
        && Modifier.isPublic(method.getModifiers())
        && method.getParameterCount() > 0
        && !method.getParameterTypes()[0].isPrimitive()
        && !method.getReturnType().isPrimitive();
  }

  private static void set(Object standIn, String name, @Nullable Object value)
      throws ReflectiveOperationException {
    Field field = standIn.getClass().getDeclaredField(name);
    field.setAccessible(true);
    field.set(standIn, value);
  }

  /** Holds the one class of a stand-in whose original is in a module that is closed to us. */
  private static final class ProxyLoader extends ClassLoader {
    ProxyLoader(@Nullable ClassLoader parent) {
      super(parent);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }
}

package dev.logcensus.internal.appender;

import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isPrivate;
import static java.lang.reflect.Modifier.isProtected;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;

import dev.logcensus.internal.base.ClassKinds;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Decides whether an object of some class can have a stand-in, and what that must extend, implement
 * and override. A stand-in's inherited fields are blank, so there is none if the application could
 * reach them through a field, or through a method that cannot be overridden.
 */
final class StandInShape {
  /** Part of the name of every stand-in's class. */
  static final String MARK = "$$Logcensus";

  /** These use what they do not make public only from inside the object itself. */
  private static final List<String> LIBRARIES =
      List.of(
          "ch.qos.logback.",
          "org.apache.logging.log4j.",
          "org.springframework.boot.logging.",
          "net.logstash.logback.",
          "co.elastic.logging.");

  /**
   * A method to override.
   *
   * @param owner the type through which it is called on the original
   * @param needsHandle whether it is protected and of another package, in which case the verifier
   *     lets a class call it only on its own instances
   */
  record Forward(Class<?> owner, Method method, boolean needsHandle) {}

  private final Class<?> type;
  private final Class<?> parent;
  private final Set<Class<?>> interfaces = new LinkedHashSet<>();

  /** Sorted, so that every copy of logcensus finds the same order. */
  private final Map<String, Forward> forwards = new TreeMap<>();

  private StandInShape(Class<?> type) {
    this.type = type;
    Class<?> named = type;
    while (isNeverCastTo(named)) {
      named = named.getSuperclass();
    }
    parent = named;
  }

  /** Returns null if the application could tell a stand-in from the original. */
  static @Nullable StandInShape of(Class<?> type) {
    try {
      StandInShape shape = new StandInShape(type);
      return shape.addClasses() && shape.addInterfaces(type) ? shape : null;
    } catch (LinkageError signatureNamesAMissingClass) {
      return null;
    }
  }

  /** Whether a stand-in can be defined in the package of the original's class. */
  boolean isBesideOriginal() {
    return type.getClassLoader() != null
        && type.getModule().isOpen(type.getPackageName(), getClass().getModule());
  }

  /** Whether the parent's constructor is known to change nothing outside its object. */
  boolean hasHarmlessConstructor() {
    return (parent == Object.class || isOfLibrary(parent))
        && Stream.of(parent.getConstructors()).anyMatch(each -> each.getParameterCount() == 0);
  }

  Class<?> parent() {
    return parent;
  }

  /** Those that the parent does not have. */
  Set<Class<?>> interfaces() {
    return interfaces;
  }

  List<Forward> forwards() {
    return new ArrayList<>(forwards.values());
  }

  /** No encoder is a class of the JDK. Such an object is a collection in a private field. */
  private static boolean isNeverCastTo(Class<?> type) {
    return type.isAnonymousClass()
        || ClassKinds.isHidden(type)
        || type.getName().contains(MARK)
        || isInternalToLibrary(type)
        || (type.getName().startsWith("java.") && type != Object.class);
  }

  private static boolean isOfLibrary(Class<?> type) {
    return LIBRARIES.stream().anyMatch(type.getName()::startsWith);
  }

  private boolean addClasses() {
    if (isFinal(parent.getModifiers()) || !canInheritFrom(parent)) {
      return false;
    }
    for (Class<?> each = parent; each != Object.class; each = each.getSuperclass()) {
      if (!Stream.of(each.getDeclaredFields()).allMatch(StandInShape::isOutOfReach)
          || !Stream.of(each.getDeclaredMethods()).allMatch(this::addDeclared)) {
        return false;
      }
    }
    addPublicMethods(parent);
    return true;
  }

  private static boolean isOutOfReach(Field field) {
    int modifiers = field.getModifiers();
    return isStatic(modifiers)
        || isPrivate(modifiers)
        || field.isSynthetic()
        || (!isPublic(modifiers) && isOfLibrary(field.getDeclaringClass()));
  }

  /** Returns false if the application could call the method, and it cannot be forwarded. */
  private boolean addDeclared(Method method) {
    int modifiers = method.getModifiers();
    if (isStatic(modifiers) || isPrivate(modifiers)) {
      return true;
    }
    boolean isDirect = isPublic(modifiers) || sharesPackage(method.getDeclaringClass());
    if (isProtected(modifiers) && forwards.containsKey(key(method))) {
      return true;
    }
    if (!isFinal(modifiers) && (isDirect || (isProtected(modifiers) && canHaveHandle(method)))) {
      forwards.putIfAbsent(key(method), new Forward(parent, method, !isDirect));
      return true;
    }
    return !isPublic(modifiers) && isOfLibrary(method.getDeclaringClass());
  }

  /** To call a handle, a class needs access to every type in its signature. */
  private boolean canHaveHandle(Method method) {
    return method.trySetAccessible()
        && Stream.concat(Stream.of(method.getReturnType()), Stream.of(method.getParameterTypes()))
            .allMatch(this::canName);
  }

  private boolean addInterfaces(@Nullable Class<?> from) {
    if (from == null || from.isAssignableFrom(parent)) {
      return true;
    }
    if (from.isInterface() && !isInternalToLibrary(from)) {
      interfaces.add(from);
      addPublicMethods(from);
      return canInheritFrom(from);
    }
    return addInterfaces(from.getSuperclass())
        && Stream.of(from.getInterfaces()).allMatch(this::addInterfaces);
  }

  private static boolean isInternalToLibrary(Class<?> type) {
    return isOfLibrary(type) && !isPublic(type.getModifiers());
  }

  /** These include the default methods of interfaces, and those of Object. */
  private void addPublicMethods(Class<?> owner) {
    for (Method method : owner.getMethods()) {
      if (!isStatic(method.getModifiers()) && !isFinal(method.getModifiers())) {
        forwards.putIfAbsent(key(method), new Forward(owner, method, false));
      }
    }
  }

  private boolean canInheritFrom(Class<?> other) {
    return !ClassKinds.isSealed(other) && canName(other);
  }

  private boolean canName(Class<?> other) {
    // The JVM takes a protected nested class for a public one.
    return sharesPackage(other)
        || ((isPublic(other.getModifiers()) || isProtected(other.getModifiers()))
            && other.getModule().isExported(other.getPackageName()));
  }

  @SuppressWarnings("ReferenceEquality") // a package belongs to one class loader
  private boolean sharesPackage(Class<?> other) {
    return isBesideOriginal()
        && other.getClassLoader() == type.getClassLoader()
        && other.getPackageName().equals(type.getPackageName());
  }

  private static String key(Method method) {
    return method.getName() + Type.getMethodDescriptor(method);
  }
}

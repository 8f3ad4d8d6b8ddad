package dev.logcensus.internal.appender;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;

/** Calls a library's method of a type that we cannot name, as if its own code had called it. */
public final class HostMethods {
  private HostMethods() {}

  /** Throws whatever the method throws, checked or not. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the caller's caller expects it
  public static <T extends Throwable> Object call(Method method, Object target, Object... arguments)
      throws T {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException thrown) {
      throw (T) Objects.requireNonNull(thrown.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}

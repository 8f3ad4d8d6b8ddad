package dev.logcensus.agent;

import dev.logcensus.internal.readers.BridgedEvents;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A class loader that defines the agent's hooks and readers against one application's copy of a
 * logging framework. The rest of the agent, and so the census, is shared.
 */
final class HookLoader extends ClassLoader {
  static final String HOOKS = "dev.logcensus.agent.hooks.";

  private static final String READERS = BridgedEvents.class.getPackageName().concat(".");

  /** This class holds state that one hook passes to another, so there is only one copy of it. */
  private static final String SHARED_READER = BridgedEvents.class.getName();

  static {
    registerAsParallelCapable();
  }

  private final @Nullable ClassLoader application;

  HookLoader(@Nullable ClassLoader application) {
    super("logcensus-hooks", HookLoader.class.getClassLoader());
    this.application = application;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith(HOOKS) || (name.startsWith(READERS) && !name.equals(SHARED_READER))) {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : define(name);
      }
    }
    // Unlike loadClass, this does not enter the application's loader for a class that it has.
    boolean shared = name.startsWith("java.") || name.startsWith("dev.logcensus.agent.");
    return Class.forName(name, false, shared ? getParent() : application);
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    try {
      byte[] bytes = BridgeClasses.read(name);
      return defineClass(name, bytes, 0, bytes.length, HookLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}

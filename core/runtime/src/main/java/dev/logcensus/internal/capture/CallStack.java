package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.ClassSource;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stack of a log call, and the class loaders through which its code can be read. It keeps those
 * loaders alive, so it is held only until the summarizer, which is woken for it, has looked at it.
 */
public final class CallStack implements ClassSource {
  /** Enough to get through an appender chain, the deepest bridges and a facade. */
  private static final int MAX_FRAMES = 44;

  private static final int BYTES_OF_A_FRAME = 110;

  /** This is null if a security manager forbids stack walking. */
  private static final @Nullable StackWalker WALKER = walker();

  /** The packages of the frames that lie on top of the logging framework's. */
  private static final List<String> OUR_PACKAGES =
      List.of(
          ".capture.",
          ".readers.",
          ".internal.appender.",
          "logcensus.logback.",
          "logcensus.log4j2.",
          ".agent.hooks.");

  private final List<StackFrame> frames;
  private final @Nullable ClassLoader contextLoader =
      Thread.currentThread().getContextClassLoader();
  private final @Nullable ClassLoader frameworkLoader;

  // The summarizer works these out when it first needs them.
  private int firstForeignFrame = -1;
  private @Nullable Set<ClassLoader> knownLoaders;

  private CallStack(List<StackFrame> frames, Object event) {
    this.frames = frames;
    this.frameworkLoader = event.getClass().getClassLoader();
  }

  /**
   * Captures the current stack, which takes some 4 µs. Method names and lines are resolved later.
   */
  static CallStack ofCaller(Object event) {
    return new CallStack(WALKER == null ? List.of() : WALKER.walk(CallStack::top), event);
  }

  /**
   * Returns an empty stack, for an event that another thread logged. Its class can then be found
   * only by its logger's name.
   */
  static CallStack unknown(Object event) {
    return new CallStack(List.of(), event);
  }

  public boolean hasFrames() {
    return !frames.isEmpty();
  }

  /** Returns the frames from the logging framework's topmost one down. */
  public List<StackTraceElement> frames() {
    return foreignFrames().stream().map(StackFrame::toStackTraceElement).toList();
  }

  @Override
  public @Nullable InputStream open(String name) {
    for (StackFrame frame : frames) {
      Class<?> type = frame.getDeclaringClass();
      if (name.equals(type.getName().replace('.', '/') + ".class")) {
        return open(type.getClassLoader(), name);
      }
    }
    for (ClassLoader loader : loaders()) {
      InputStream in = open(loader, name);
      if (in != null) {
        return in;
      }
    }
    return null;
  }

  @Override
  public long id() {
    long id = 0;
    for (ClassLoader loader : loaders()) {
      id += System.identityHashCode(loader);
    }
    return id;
  }

  /** Whether one of the frames is a known line of this {@linkplain KnownSites#scopeOf scope}. */
  boolean passesThrough(KnownSites sites, int scope) {
    for (StackFrame frame : frames) {
      if (sites.includes(scope, frame)) {
        return true;
      }
    }
    return false;
  }

  int footprint() {
    return 64 + BYTES_OF_A_FRAME * frames.size();
  }

  private Set<ClassLoader> loaders() {
    if (knownLoaders != null) {
      return knownLoaders;
    }
    Set<ClassLoader> loaders = new LinkedHashSet<>();
    foreignFrames().forEach(frame -> loaders.add(frame.getDeclaringClass().getClassLoader()));
    if (frames.isEmpty()) {
      loaders.addAll(
          Arrays.asList(contextLoader, frameworkLoader, ClassLoader.getSystemClassLoader()));
    }
    loaders.remove(null);
    knownLoaders = loaders;
    return loaders;
  }

  private List<StackFrame> foreignFrames() {
    if (firstForeignFrame < 0) {
      firstForeignFrame = 0;
      while (firstForeignFrame < frames.size()
          && isOurs(frames.get(firstForeignFrame).getDeclaringClass().getName())) {
        firstForeignFrame++;
      }
    }
    return frames.subList(firstForeignFrame, frames.size());
  }

  private static @Nullable InputStream open(@Nullable ClassLoader loader, String name) {
    return loader == null || hasStopped(loader) ? null : loader.getResourceAsStream(name);
  }

  /**
   * Whether this is the loader of a web application that Tomcat has stopped. It would log a warning
   * if it were asked for a resource.
   */
  private static boolean hasStopped(ClassLoader loader) {
    if (!loader.getClass().getName().endsWith("WebappClassLoader")) {
      return false;
    }
    try {
      Object state = loader.getClass().getMethod("getStateName").invoke(loader);
      // A loader that is preparing to stop may have stopped by the time it is asked.
      return !Set.of("STARTING", "STARTED").contains(state);
    } catch (ReflectiveOperationException notTomcats) {
      return false;
    }
  }

  private static boolean isOurs(String className) {
    return className.contains("logcensus") && OUR_PACKAGES.stream().anyMatch(className::contains);
  }

  private static List<StackFrame> top(Stream<StackFrame> all) {
    return all.limit(MAX_FRAMES).toList();
  }

  private static @Nullable StackWalker walker() {
    try {
      return StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), MAX_FRAMES + 4);
    } catch (SecurityException forbidden) {
      return null;
    }
  }
}

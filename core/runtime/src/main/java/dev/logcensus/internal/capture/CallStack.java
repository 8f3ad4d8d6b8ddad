package dev.logcensus.internal.capture;

import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stack of a log call, and the class loaders through which its code can be read. It keeps those
 * loaders alive, so it is held only until that has been done.
 */
public final class CallStack {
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

  // The thread that reads the code works these out when it first needs them.
  private int firstForeignFrame = -1;
  private @Nullable Set<ClassLoader> knownLoaders;

  private CallStack(List<StackFrame> frames, Object event) {
    this.frames = frames;
    this.frameworkLoader = event.getClass().getClassLoader();
  }

  /**
   * Captures the current stack, which takes some 4 µs. Method names and lines are resolved later.
   *
   * @param walks false for an empty stack, with which only the logger's name leads to the code
   */
  static <E> CallStack of(E event, boolean walks) {
    List<StackFrame> frames = List.of();
    try {
      frames = walks && WALKER != null ? WALKER.walk(CallStack::top) : frames;
    } catch (StackOverflowError | InternalError noRoomToWalk) {
      // The event is counted all the same.
    }
    return new CallStack(frames, Objects.requireNonNull(event));
  }

  public boolean hasFrames() {
    return !frames.isEmpty();
  }

  /** Returns the frames from the logging framework's topmost one down. */
  public List<StackTraceElement> frames() {
    return foreignFrames().stream().map(StackFrame::toStackTraceElement).toList();
  }

  /** Returns the loaders to ask for a resource: that of its class, if the class is on the stack. */
  public Collection<ClassLoader> loadersOf(String resource) {
    for (StackFrame frame : frames) {
      Class<?> type = frame.getDeclaringClass();
      if (resource.equals(type.getName().replace('.', '/') + ".class")) {
        return type.getClassLoader() == null ? List.of() : List.of(type.getClassLoader());
      }
    }
    return loaders();
  }

  public Optional<Class<?>> classNamed(String name) {
    return frames.stream()
        .<Class<?>>map(StackFrame::getDeclaringClass)
        .filter(type -> type.getName().equals(name))
        .findFirst();
  }

  boolean passesThrough(CallSites sites) {
    for (StackFrame frame : frames) {
      if (sites.includes(frame)) {
        return true;
      }
    }
    return false;
  }

  int footprint() {
    return 64 + BYTES_OF_A_FRAME * frames.size();
  }

  public Set<ClassLoader> loaders() {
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

package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.capture.CallStack;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The classes of a {@link CallStack} below our own frames, and the loaders that lead to its code.
 */
final class StackClasses {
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
  private final Set<ClassLoader> loaders = new LinkedHashSet<>();

  StackClasses(CallStack stack) {
    frames = stack.frames().stream().dropWhile(StackClasses::isOurs).toList();
    frames.forEach(frame -> loaders.add(frame.getDeclaringClass().getClassLoader()));
    if (frames.isEmpty()) {
      loaders.addAll(
          Arrays.asList(
              stack.contextLoader(), stack.frameworkLoader(), ClassLoader.getSystemClassLoader()));
    }
    loaders.remove(null);
  }

  /** Returns the frames from the logging framework's topmost one down. */
  List<StackTraceElement> frames() {
    return frames.stream().map(StackFrame::toStackTraceElement).toList();
  }

  Optional<Class<?>> named(String name) {
    return frames.stream()
        .<Class<?>>map(StackFrame::getDeclaringClass)
        .filter(type -> type.getName().equals(name))
        .findFirst();
  }

  Set<ClassLoader> loaders() {
    return loaders;
  }

  /** Returns the loaders to ask for a resource: that of its class, if the class is on the stack. */
  Collection<ClassLoader> loadersOf(String resource) {
    return named(resource.replaceFirst("\\.class$", "").replace('/', '.'))
        .<Collection<ClassLoader>>map(type -> Stream.ofNullable(type.getClassLoader()).toList())
        .orElse(loaders);
  }

  private static boolean isOurs(StackFrame frame) {
    String name = frame.getDeclaringClass().getName();
    return name.contains("logcensus") && OUR_PACKAGES.stream().anyMatch(name::contains);
  }
}

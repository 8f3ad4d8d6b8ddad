package dev.logcensus.internal.engine;

import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.util.stream.Stream;

/** Runs a test's main class in a JVM of its own, with the test's class path. */
final class Forks {
  private Forks() {}

  static Child java(Jdk jdk, Class<?> main, Object... arguments) {
    Stream<Object> start = Stream.of("-cp", System.getProperty("java.class.path"), main.getName());

    return Child.java(
        jdk, Stream.concat(start, Stream.of(arguments)).map(String::valueOf).toList());
  }
}

package dev.logcensus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that a test started. Closing it ends it, and whatever it started. */
public final class Child implements AutoCloseable {
  /** The timeout is generous, since it only ends a test that has failed already. */
  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  private final Process process;
  private final Path out;
  private final Path err;

  private Child(ProcessBuilder builder) throws IOException {
    out = Files.createTempFile("logcensus-", ".out");
    err = Files.createTempFile("logcensus-", ".err");
    // The JVM announces these on standard error, so they stay only if the test has set them itself.
    for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
      Optional.ofNullable(System.getenv(variable))
          .ifPresent(inherited -> builder.environment().remove(variable, inherited));
    }
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public static Child start(ProcessBuilder builder) {
    try {
      return new Child(builder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs {@code java} with these arguments, set for a short life on few cores. */
  public static Child java(Jdk jdk, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(jdk.tool("java").toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(arguments);
    int classPath = command.indexOf("-cp") + 1;
    if (classPath > 0) {
      command.set(classPath, jdk.runnable(command.get(classPath)));
    }
    return start(new ProcessBuilder(command));
  }

  public static String classPath(Path... entries) {
    return Stream.of(entries).map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** The jar or folder that a class was loaded from. */
  public static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  public long pid() {
    return process.pid();
  }

  /** Standard output so far. */
  public String out() {
    return read(out);
  }

  /** Standard error so far. */
  public String err() {
    return read(err);
  }

  /** Writes a line to its standard input. */
  public void tell(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(describe("cannot be told " + line), e);
    }
  }

  /** Waits for the first whole line of standard output that holds {@code text}, and returns it. */
  public String awaitLine(String text) {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    long searched = 0;
    for (boolean ended = false; ; ended = hasEnded(Duration.ofMillis(20))) {
      // The output may have megabytes, so it is read only when it has grown.
      long size = out.toFile().length();
      String soFar = size > searched ? out() : "";
      searched = size;
      int at = soFar.indexOf(text);
      int end = at < 0 ? -1 : soFar.indexOf('\n', at);
      if (end >= 0) {
        return soFar
            .substring(soFar.lastIndexOf('\n', at) + 1, end + 1)
            .lines()
            .findFirst()
            .orElseThrow();
      }
      if (ended || System.nanoTime() - deadline > 0) {
        throw new AssertionError(describe("never printed " + text));
      }
    }
  }

  public int awaitExit() {
    if (!hasEnded(TIMEOUT)) {
      throw new AssertionError(describe("did not end"));
    }
    return process.exitValue();
  }

  /** Waits for exit code 0, and returns standard output. */
  public String awaitSuccess() {
    if (awaitExit() != 0) {
      throw new AssertionError(describe("exited with " + process.exitValue()));
    }
    return out();
  }

  /** Asks it to end, as a service manager would. */
  public void terminate() {
    process.destroy();
  }

  @Override
  public void close() {
    // The process goes first, or it might replace a child that has just been killed.
    List<ProcessHandle> running =
        Stream.concat(Stream.of(process.toHandle()), process.descendants())
            .filter(ProcessHandle::isAlive)
            .toList();
    running.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly(); // also closes its standard input
    awaitExit();
    try {
      // A killed JVM leaves its attach socket behind, and a later process may get its pid.
      for (ProcessHandle killed : running) {
        Files.deleteIfExists(Path.of("/tmp/.java_pid" + killed.pid()));
      }
      Files.deleteIfExists(out);
      Files.deleteIfExists(err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean hasEnded(Duration wait) {
    try {
      return process.waitFor(wait.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private String describe(String problem) {
    return "The process %s.%n--- output%n%s%n--- errors%n%s"
        .formatted(problem, tail(out()), tail(err()));
  }

  private static String tail(String text) {
    return text.substring(Math.max(0, text.length() - 8000));
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

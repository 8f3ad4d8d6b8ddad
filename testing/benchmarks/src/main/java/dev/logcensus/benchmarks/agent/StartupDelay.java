package dev.logcensus.benchmarks.agent;

import dev.logcensus.benchmarks.SmallProgram;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import net.bytebuddy.ByteBuddy;
import org.slf4j.LoggerFactory;

/**
 * Measures the agent's start-up delay. It times whole runs of a program that logs two lines, with
 * each agent in turn, and prints medians.
 */
public final class StartupDelay {
  private static final int ROUNDS = 11;

  private StartupDelay() {}

  /** The program. Fails unless the property that it is given says that an agent was at work. */
  public static final class Hello {
    private Hello() {}

    public static void main(String[] properties) {
      LoggerFactory.getLogger("shop").info("Hello {}", "Logback");
      java.util.logging.Logger.getLogger("shop").info("Hello JUL");
      for (String property : properties) {
        if (!"active".equals(System.getProperty(property))) {
          throw new IllegalStateException(property);
        }
      }
    }
  }

  public static void main(String[] arguments) throws IOException {
    Path rules =
        Files.writeString(temporary(".yaml"), "types: [{name: shop, logger: shop, weight: 5}]");
    String agent = "-javaagent:" + SelfAttach.JAR;
    String hello = Hello.class.getName();
    Map<String, List<String>> ways = new LinkedHashMap<>();
    ways.put("no agent", List.of(hello));
    ways.put("logcensus", List.of(agent, hello, "logcensus.agent"));
    ways.put("logcensus, rules", List.of(agent + "=rules=" + rules, hello, "logcensus.agent"));
    ways.put("stock Byte Buddy", List.of("-javaagent:" + stockJar(), hello, StockAgent.PROOF));
    List<List<String>> commands = List.copyOf(ways.values());
    double[][] millis = new double[ways.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int way = 0; way < commands.size(); way++) {
        millis[way][round] = time(commands.get(way));
      }
    }
    System.out.printf("%-18s %8s %9s%n", "", "ms", "added ms");
    int way = 0;
    for (String name : ways.keySet()) {
      double median = median(millis[way++]);
      System.out.printf(
          Locale.ROOT, "%-18s %8.0f %9.0f%n", name, median, median - median(millis[0]));
    }
  }

  private static double time(List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(Jdk.current().tool("java").toString(), "-cp", SmallProgram.classPath()));
    command.addAll(arguments);
    long start = System.nanoTime();
    try (Child child = Child.start(new ProcessBuilder(command))) {
      child.awaitSuccess();
      return (System.nanoTime() - start) / 1e6;
    }
  }

  private static Path stockJar() throws IOException {
    Manifest manifest = new Manifest();
    Map.of(
            "Manifest-Version",
            "1.0",
            "Premain-Class",
            StockAgent.class.getName(),
            "Can-Retransform-Classes",
            "true",
            "Class-Path",
            Child.locationOf(ByteBuddy.class).toUri().toString())
        .forEach(manifest.getMainAttributes()::putValue);
    Path jar = temporary(".jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }

  private static Path temporary(String suffix) throws IOException {
    Path file = Files.createTempFile("logcensus", suffix);
    file.toFile().deleteOnExit();
    return file;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}

package dev.logcensus.stress.soak;

import dev.logcensus.stress.PackagedApplication;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs the {@link Soak}, with the same arguments, in a JVM that has the packaged appender. */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Jdk.current().tool("java").toString()));
    command.addAll(javaArguments(arguments));
    System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
  }

  public static List<String> javaArguments(String... soakArguments) {
    List<String> arguments = new ArrayList<>(PackagedApplication.application("96m", Soak.class));
    arguments.addAll(List.of(soakArguments));
    return arguments;
  }
}

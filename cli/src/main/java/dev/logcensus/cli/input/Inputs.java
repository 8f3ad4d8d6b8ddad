package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.snapshot.TimeRange;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The one place that turns what a user typed into an input, with the options that this takes. */
public final class Inputs {
  public static final String JVM_FORMS = "a pid, host:port or a JMX URL";

  public static final String ANY_FORM = "A snapshot file, a folder of them, " + JVM_FORMS + ".";

  /** Long enough for a rate to mean something, and short enough to answer within five seconds. */
  private static final Duration FIRST_SAMPLE = Duration.ofMillis(1200);

  @Mixin private TimeRangeOptions period = new TimeRangeOptions();
  @Mixin private JvmConnector jvms = new JvmConnector();

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Of a running fleet: only this service. Default: all of them.")
  private @Nullable String service;

  /** Whether this has the form of a JVM's address. */
  public static boolean isJvm(String target) {
    return LocalProcess.isPid(target) || RemoteJvm.isAddress(target);
  }

  /** Opens any input. A JVM with no census is a failure. */
  public Input open(String target) {
    return isPlainJvm(target) ? jvm(target) : combine(List.of(target));
  }

  /** Opens files, folders and JVMs as one input. */
  public CombinedInput combine(List<String> targets) {
    TimeRange range = period.range();
    List<Path> paths = targets.stream().filter(Inputs::isPath).map(Path::of).toList();
    if (service != null && !paths.isEmpty()) {
      throw CommandFailure.input(
          "--service is for a running fleet. Of saved files, name the service's folder.");
    }
    List<JvmInput> running =
        targets.stream().filter(target -> !isPath(target)).map(this::jvm).toList();
    String name = targets.size() == 1 ? targets.get(0) : targets.size() + " inputs";
    return new CombinedInput(name, paths, running, range);
  }

  /** Opens any inputs. In a lone local JVM that has no census it starts one, with these rules. */
  public Input openOrAttach(List<String> targets, @Nullable Path rules) {
    if (rules != null) {
      RulesFile.read(rules);
    }
    String target = targets.get(0);
    if (targets.size() == 1 && LocalProcess.isPid(target) && isPlainJvm(target)) {
      return attach(target, rules);
    }
    Input input = targets.size() == 1 ? open(target) : combine(targets);
    noteUnused(rules);
    return input;
  }

  private JvmInput jvm(String target) {
    return jvms.open(target).ofService(service);
  }

  private boolean isPlainJvm(String target) {
    return !isPath(target) && period.range().equals(TimeRange.ALL);
  }

  /** A folder may be named after a date or a build, so only a running JVM wins over one. */
  private static boolean isPath(String target) {
    if (new File(target).exists()) {
      return !LocalProcess.isPid(target)
          || !new LocalProcess(Long.parseLong(target)).hasJvmLoaded();
    }
    return !isJvm(target) && target.matches("[^:]*[./\\\\].*");
  }

  private JvmInput attach(String pid, @Nullable Path rules) {
    try (LocalJvm local = LocalJvm.attach(pid, jvms.timeout())) {
      local.requireRoomForAgent();
      JvmInput jvm = local.connect();
      if (!jvm.hasCensus() && local.startAgent(rules)) {
        jvm.hookedAt(System.currentTimeMillis());
        Console.note("attached the agent to %s; it counts from now on.".formatted(jvm.name()));
        Console.note("to remove it, run: logcensus detach " + pid);
        CallTimeout.pause(FIRST_SAMPLE);
      } else {
        noteUnused(rules);
      }
      jvm.awaitCensuses(1, jvms.timeout().limit());
      return jvm.checked().ofService(service);
    }
  }

  private static void noteUnused(@Nullable Path rules) {
    if (rules != null) {
      Console.note("--rules was not applied: snapshots and running censuses keep their own rules.");
    }
  }
}

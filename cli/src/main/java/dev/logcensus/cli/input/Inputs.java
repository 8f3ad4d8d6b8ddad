package dev.logcensus.cli.input;

import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.attach.LocalJvm;
import dev.logcensus.cli.attach.LocalProcess;
import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Window;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Turns what a user typed into an {@link Input}, and declares the options that this needs. */
public final class Inputs {
  public static final String JVM_FORMS = "a pid, an actuator URL, host:port or a JMX URL";

  /** An actuator URL only gives counts. */
  public static final String CONTROLLED_JVM_FORMS = "a pid, host:port or a JMX URL";

  public static final String ANY_FORM =
      "A log file, a snapshot, a folder of either, - for the standard input, " + JVM_FORMS + ".";

  public static final String SEVERAL = ANY_FORM + " Several are summed.";

  /** Long enough for a rate to mean something, and short enough to answer within five seconds. */
  private static final Duration FIRST_SAMPLE = Duration.ofMillis(1200);

  @Mixin private TimeRangeOptions period = new TimeRangeOptions();
  @Mixin private LogOptions logOptions = new LogOptions();
  @Mixin private JvmConnector jvms = new JvmConnector();

  /**
   * When two single logs are compared, both use the first one's name as the default logger.
   * Otherwise every statement would be new.
   */
  private @Nullable String sharedLogger;

  private final Set<String> readWithLogs = new HashSet<>();

  /** The JVMs that {@link #openOrAttach} has opened, by target. */
  private final Map<String, JvmInput> local = new HashMap<>();

  private Reliance reliance = Reliance.SHOWS;
  private @Nullable JvmInput fleet;
  private boolean hasAttached;
  private long firstSampleEnd;

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Of a running fleet: only this service. Default: all of them.")
  private @Nullable String service;

  /** Whether this has the form of a JVM's address. */
  public static boolean isJvm(String target) {
    return JvmConnector.isJvm(target);
  }

  /** Says what will be done with the inputs that are opened from now on. */
  public void rely(Reliance how) {
    reliance = how;
  }

  /** Opens any inputs as one. A JVM with no census is a failure. */
  public Input open(List<String> targets) {
    if (targets.size() > 1 || !isPlainJvm(targets.get(0))) {
      return combine(targets);
    }
    noteUnusedLogOptions();
    return jvm(targets.get(0));
  }

  /** Opens an input that can show real events. */
  public EventTail tail(String target, Duration longestWait) {
    if (isPlainJvm(target)) {
      logOptions.noteUnused(false);
      return new JvmStatements(jvm(target), longestWait);
    }
    FileTargets files = new FileTargets(isPath(target) ? List.of(target) : List.of());
    if (!files.hasLogs()) {
      throw CommandFailure.input(
          isMissingFile(target)
              ? target + ": there is no such file."
              : "tail reads log files or follows a JVM from now on, and "
                  + target
                  + " is neither. A snapshot holds no events.");
    }
    return new LogTail(combine(List.of(target), files));
  }

  /** Opens files, folders and JVMs as one input. */
  public CombinedInput combine(List<String> targets) {
    CombinedInput input = combineSide(targets);
    noteUnusedLogOptions();
    return input;
  }

  /**
   * Opens one side of a comparison. The options for log files may be meant for the other side, so
   * call {@link #noteUnusedLogOptions} once both are open.
   */
  public CombinedInput combineSide(List<String> targets) {
    return combine(targets, new FileTargets(targets.stream().filter(Inputs::isPath).toList()));
  }

  /** Tells the user if options for log files were given, and no input so far had any. */
  public void noteUnusedLogOptions() {
    if (readWithLogs.isEmpty()) {
      logOptions.noteUnused(hasAttached);
    }
  }

  /** Refuses to rank log files by surge, which only a running census measures. */
  public void checkOrder(Order by) {
    if (by == Order.SURGE && !readWithLogs.isEmpty()) {
      throw CommandFailure.usage(
          "surges are not measured in log files. To see what rose at some time, use diff with --at.");
    }
  }

  private CombinedInput combine(List<String> targets, FileTargets files) {
    TimeRange range = period.range();
    if (service != null && targets.stream().anyMatch(Inputs::isPath)) {
      throw CommandFailure.input(
          "--service is for a running fleet. Of saved files, name the service's folder.");
    }
    List<JvmInput> running =
        targets.stream().filter(target -> !isPath(target)).map(this::jvm).toList();
    String name = targets.size() == 1 ? targets.get(0) : targets.size() + " inputs";
    sharedLogger = files.shareLogger(sharedLogger);
    LogInput logs =
        files.hasLogs() ? new LogInput(name, files, logOptions.settings(), range, reliance) : null;
    if (logs != null) {
      readWithLogs.addAll(targets);
    }
    return new CombinedInput(name, files, logs, running, range);
  }

  /** Whether this target has been opened, and it or one opened with it had log files. */
  public boolean wasReadWithLogs(String target) {
    return readWithLogs.contains(target);
  }

  /** Opens any inputs, and starts a census in each local JVM that has none. */
  public Input openOrAttach(List<String> targets) {
    // Every target is checked before any JVM is changed.
    Path rules = logOptions.rulesFile();
    Map<String, LocalJvm> withoutCensus = new LinkedHashMap<>();
    for (String target : targets) {
      if (LocalProcess.isPid(target) && isPlainJvm(target)) {
        LocalJvm jvm = new LocalJvm(target, jvms.timeout());
        JvmInput input = new JvmInput(jvm.name(), jvm::ask);
        local.put(target, input);
        if (!input.checkCensuses()) {
          jvm.requireAttachable();
          withoutCensus.put(target, jvm);
        }
      } else if (isMissingFile(target)) {
        throw CommandFailure.input(target + ": no such file or folder");
      }
    }
    withoutCensus.forEach((pid, jvm) -> attach(pid, jvm, rules));
    if (hasAttached) {
      CallTimeout.pause(Duration.ofNanos(firstSampleEnd - System.nanoTime()));
    }
    return open(targets);
  }

  private JvmInput jvm(String target) {
    JvmInput opened = local.get(target);
    JvmInput jvm = (opened != null ? opened : jvms.open(target)).ofService(service);
    fleet = jvm.isFleet() ? jvm : fleet;
    return jvm;
  }

  /** Whether one of the open inputs is a running fleet. */
  public boolean hasFleet() {
    return fleet != null;
  }

  /** Returns the events of a statement in each service, if a whole fleet is open. */
  public Map<String, Long> eventsByService(Window window, long statementId) {
    return fleet == null ? Map.of() : fleet.eventsByService(window, statementId);
  }

  private boolean isPlainJvm(String target) {
    return !isPath(target) && period.range().equals(TimeRange.ALL);
  }

  /** A folder may be named after a date or a build, so only a running JVM wins over one. */
  public static boolean isPath(String target) {
    if (target.equals(FileTargets.STANDARD_INPUT)) {
      return true;
    }
    if (new File(target).exists()) {
      return !LocalProcess.isPid(target) || !new LocalProcess(Long.parseLong(target)).isJvm();
    }
    return !isJvm(target) && target.matches("[^:]*[./\\\\].*");
  }

  private static boolean isMissingFile(String target) {
    return isPath(target)
        && !target.equals(FileTargets.STANDARD_INPUT)
        && !new File(target).exists();
  }

  private void attach(String pid, LocalJvm target, @Nullable Path rules) {
    JvmInput jvm = requireNonNull(local.get(pid));
    if (target.startAgent(rules)) {
      jvm.hookedAt(System.currentTimeMillis());
      hasAttached = true;
      firstSampleEnd = System.nanoTime() + FIRST_SAMPLE.toNanos();
      Console.note("attached the agent to %s; it counts from now on.".formatted(jvm.name()));
      Console.note("to remove it, run: logcensus detach " + pid);
    }
    jvm.checked();
  }
}

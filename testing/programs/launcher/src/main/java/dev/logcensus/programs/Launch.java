package dev.logcensus.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.programs.common.CensusFiles;
import dev.logcensus.programs.common.Incident;
import dev.logcensus.programs.common.Workload;
import dev.logcensus.programs.truth.Recording;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Configures and runs one of the real test programs in a child JVM.
 *
 * <pre>{@code
 * Launch launch = Program.KAFKA.in(folder).agent(jar);
 * launch.run();
 * // Compare launch.census() with launch.log().
 * }</pre>
 */
public final class Launch {
  /** A line of a logging configuration that ends in such a comment is kept only on request. */
  private static final Pattern CONDITION = Pattern.compile("<!-- if (\\w+) -->$");

  private final Program program;
  private final Path folder;
  private final List<String> options = new ArrayList<>();
  private final List<Path> extraClassPath = new ArrayList<>();
  private final Set<String> features = new HashSet<>(Set.of("pattern", "sync"));
  private String level = "DEBUG";
  private String configurationName;

  Launch(Program program, Path folder) {
    this.program = program;
    this.folder = folder;
    this.configurationName = program.configuration;
  }

  /** The level of the root logger; DEBUG unless given. Boot logs SQL and its binding at any. */
  public Launch level(String level) {
    this.level = level;
    return this;
  }

  /** Adds an option for the JVM, such as {@code -javaagent} or a system property. */
  public Launch option(String option) {
    options.add(option);
    return this;
  }

  /** Adds a jar or folder to the end of the class path. */
  public Launch classPath(Path entry) {
    extraClassPath.add(entry.toAbsolutePath());
    return this;
  }

  /** Puts the appender's jar on the class path, and the appender on the root logger. */
  public Launch appender(Path jar) {
    if (program == Program.HADOOP) {
      throw new IllegalStateException("There is no appender for reload4j; use the agent");
    }
    features.add("census");
    return classPath(jar).saveCensus();
  }

  /** Starts the program with the agent. */
  public Launch agent(Path jar) {
    return option("-javaagent:" + jar.toAbsolutePath()).saveCensus();
  }

  /** Runs Kafka's appenders on a thread of Log4j's, all but the one that records the truth. */
  public Launch asyncLoggers() {
    if (program != Program.KAFKA) {
      throw new IllegalStateException("Only Kafka is on Log4j 2");
    }
    features.remove("sync");
    features.add("async");
    return this;
  }

  /** Makes Boot write its log as ECS JSON. */
  public Launch json() {
    if (program != Program.BOOT) {
      throw new IllegalStateException("Only Boot writes JSON");
    }
    features.remove("pattern");
    features.add("json");
    return this;
  }

  /** Makes Boot write ECS JSON through Log4j 2, whose jars these are, in place of Logback. */
  public Launch onLog4j(List<Path> jars) {
    jars.forEach(this::classPath);
    configurationName = "log4j2-boot.xml";
    return this;
  }

  /** On Log4j 2: puts a BurstFilter with its default rate before events up to this level. */
  public Launch burstFilter(String highestLevel) {
    features.add("burst");
    return option("-Dprogram.burstLevel=" + highestLevel);
  }

  /** Records every event with its stack. The file {@link #truth} is written at exit. */
  public Launch recordTruth() {
    features.add("truth");
    return option("-D" + Recording.FILE + "=" + truth());
  }

  /** Starts the program's {@link Incident}, and returns when its flood is under way. */
  public Child startIncident() throws IOException {
    return startAndAwait(Incident.PROPERTY, Incident.FLOODING);
  }

  /** Tells an incident a word that it has not had before, and returns the events of its flood. */
  public static long loggedAt(Child incident, String word) {
    incident.tell(word);
    return Long.parseLong(incident.awaitLine(word + "=").substring(word.length() + 1));
  }

  public Path log() {
    return folder.resolve("program.log");
  }

  public Path truth() {
    return folder.resolve("truth.bin");
  }

  /** What the agent or the appender had counted when the workload was done. */
  public SavedCensus census() throws IOException {
    return SavedCensus.read(folder);
  }

  /** Runs the program to its end. */
  public void run() throws IOException {
    try (Child child = start()) {
      child.awaitSuccess();
    }
  }

  /** Returns when the workload is done and the server has stopped, with the JVM still alive. */
  public Child runAndPause() throws IOException {
    return startAndAwait(Workload.PAUSE, Workload.DONE);
  }

  /** Lets a paused program exit, and waits for that. */
  public static void resume(Child paused) {
    paused.tell("");
    paused.awaitSuccess();
  }

  /** Starts the program and returns at once. */
  public Child start() throws IOException {
    Path configuration = Files.createDirectories(folder).resolve(configurationName);
    Files.writeString(configuration, configuration());
    List<Path> classPath = program.classPath();
    if (!configurationName.equals(program.configuration)) {
      classPath.removeIf(
          entry -> String.valueOf(entry.getFileName()).matches("(logback|log4j)-.*"));
    }
    classPath.addAll(extraClassPath);
    List<String> arguments = new ArrayList<>(options);
    arguments.add("-D" + program.configurationProperty + "=" + configuration.toUri());
    arguments.add("-D" + Workload.FOLDER + "=" + Files.createTempDirectory(folder, "data"));
    arguments.add("-Dprogram.log=" + log());
    arguments.add("-Dprogram.level=" + level);
    if (program == Program.KAFKA) {
      arguments.add("-Dprogram.brokerPort=" + Ports.free());
      arguments.add("-Dprogram.controllerPort=" + Ports.free());
    }
    arguments.addAll(
        List.of("-cp", Child.classPath(classPath.toArray(Path[]::new)), program.mainClass));
    return Child.java(Jdk.current(), arguments);
  }

  @Override
  public String toString() {
    return program + " in " + folder.getFileName();
  }

  /** Starts the program with this system property set to true, and waits for it to print a line. */
  private Child startAndAwait(String property, String line) throws IOException {
    Child child = option("-D" + property + "=true").start();
    try {
      child.awaitLine(line);
      return child;
    } catch (AssertionError e) {
      child.close();
      throw e;
    }
  }

  private Launch saveCensus() {
    return option("-D" + CensusFiles.FOLDER + "=" + folder);
  }

  private String configuration() throws IOException {
    try (InputStream in = Launch.class.getResourceAsStream(configurationName)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(this::isWanted)
          .collect(Collectors.joining("\n"));
    }
  }

  private boolean isWanted(String line) {
    Matcher condition = CONDITION.matcher(line);
    return !condition.find() || features.contains(condition.group(1));
  }
}

package dev.logcensus.programs;

import dev.logcensus.testkit.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The real programs that tests and benchmarks run. Each starts a server on loopback, does a fixed
 * workload, and exits.
 */
public enum Program {
  /** A broker, a producer and three consumer groups, on Log4j 2. */
  KAFKA("dev.logcensus.programs.kafka.KafkaProgram", "log4j2.xml", "log4j2.configurationFile"),

  /**
   * Spring Boot with Tomcat and Hibernate, on Logback. {@code -Dshop.release=2} adds a second
   * NullPointerException, in another controller. {@code -Dshop.payments=N} sends so many payments
   * instead, of which the bank refuses a tenth.
   */
  BOOT("com.shop.billing.BillingProgram", "logback-boot.xml", "logging.config"),

  /** MiniDFSCluster on reload4j, so for the agent only. Maven builds it with {@code -Paccuracy}. */
  HADOOP("dev.logcensus.programs.hadoop.HadoopProgram", "reload4j.xml", "log4j.configuration");

  final String mainClass;
  final String configuration;
  final String configurationProperty;

  Program(String mainClass, String configuration, String configurationProperty) {
    this.mainClass = mainClass;
    this.configuration = configuration;
    this.configurationProperty = configurationProperty;
  }

  /** Prepares a run that keeps its data, configuration and log in {@code folder}. */
  public Launch in(Path folder) {
    return new Launch(this, folder.toAbsolutePath());
  }

  /** The program's classes and libraries, known once its module has been packaged. */
  public List<Path> classPath() throws IOException {
    Path target = modules().resolve(name().toLowerCase(Locale.ROOT)).resolve("target");
    List<Path> entries = new ArrayList<>(List.of(target.resolve("classes")));
    for (String entry :
        Files.readString(target.resolve("classpath")).split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry));
    }
    return entries;
  }

  /** This class may have been loaded from its own module's target folder, or from a copy. */
  private static Path modules() throws IOException {
    for (Path at = Child.locationOf(Program.class); at != null; at = at.getParent()) {
      if (Files.isDirectory(at.resolve("testing/programs"))) {
        return at.resolve("testing/programs");
      }
    }
    throw new IOException("The programs can only be started from inside the project's folder");
  }
}

package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.shop.Sensitive;
import com.shop.SensitiveEncoders;
import com.shop.SensitiveLayouts;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Encoders and layouts write the same with logcensus, and the application can use them as before.
 * Their bytes are those of their files, unless the appender has to leave them alone.
 */
class SameEncodersIT {
  private static final String COMMON =
      " ecs-logging-core jackson-core jackson-databind jackson-annotations spring-boot spring-core"
          + " spring-jcl spring-beans spring-context";
  private static final String ENCODERS = "logstash-logback-encoder logback-ecs-encoder" + COMMON;
  private static final String LAYOUTS = " disruptor log4j2-ecs-layout" + COMMON;

  private static final String TIMES_AND_IDS =
      "\\d{4}-\\d\\d-\\d\\dT[\\d:.]+|\"(timestamp|nanoseconds|birthdate|epochSecond|nanoOfSecond|pid)\":[\\d.]+";

  private record Run(String seen, String err, Map<String, String> files) {}

  @TempDir Path folder;

  @Test
  void logback() throws IOException {
    Run alone =
        compare(
            SensitiveEncoders.class,
            Jdk.tested(),
            Jars.LOGBACK + " " + ENCODERS,
            Set.of("mask", "finalLayout", "field"));

    assertThat(alone.seen).contains("constructed=1", "instance started=true", "lines=20");
    assertThat(alone.files).hasSize(13);
    assertThat(alone.files.get("mask")).doesNotContain(Sensitive.CARD);
  }

  /** Without jdk.unsupported, a stand-in cannot be made without running a constructor. */
  @Test
  void logbackOnTheModulePathOfATrimmedRuntime() throws IOException {
    compare(
        SensitiveEncoders.class,
        Jdk.tested(),
        ENCODERS,
        Set.of(
            "mask",
            "finalLayout",
            "field",
            "singleton",
            "logstash",
            "ownLogstash",
            "hidden",
            "anonymous"),
        "--module-path=" + Child.classPath(Jars.named(Jars.LOGBACK).toArray(Path[]::new)),
        "--add-modules=ch.qos.logback.classic",
        "--limit-modules=java.se,ch.qos.logback.classic");
  }

  @Test
  void log4jOnTheNewestJdk() throws IOException {
    Run alone =
        compare(
            SensitiveLayouts.class,
            Jdk.newest(),
            "log4j-api log4j-core log4j-layout-template-json" + LAYOUTS,
            layoutsLeftAlone(Jdk.newest()));
    assertThat(alone.files).hasSize(6);
  }

  @Test
  void anOlderLog4jThatMakesArrays() throws IOException {
    compare(
        SensitiveLayouts.class,
        Jdk.tested(),
        "log4j-api-2.24.3 log4j-core-2.24.3 log4j-layout-template-json-2.24.3" + LAYOUTS,
        layoutsLeftAlone(Jdk.tested()),
        "-Dlog4j2.enableDirectEncoders=false");
  }

  /** Java 26 warns of the change to a final field that two more would need. */
  private static Set<String> layoutsLeftAlone(Jdk jdk) {
    return jdk.version() < 26 ? Set.of("gelf", "json") : Set.of("gelf", "json", "ecs", "boot");
  }

  /** Returns the run without logcensus. */
  private Run compare(
      Class<?> program, Jdk jdk, String libraries, Set<String> leftAlone, String... options)
      throws IOException {
    Map<Way, Run> runs = new TreeMap<>();
    for (Way way : Way.values()) {
      Path files = Files.createDirectory(folder.resolve(way.name()));
      String[] all = way.options(options).toArray(String[]::new);
      try (HostJvm host = HostJvm.start(jdk, way.classPath(libraries), all)) {
        String seen = host.run(program, files.toString());
        runs.put(way, new Run(seen, host.err(), read(files)));
        assertThat(runs.get(way)).as("%s", way).isEqualTo(runs.get(Way.ALONE));
        if (way != Way.ALONE) {
          soon(() -> assertBytes(host, files, way == Way.APPENDER ? leftAlone : Set.of()));
        }
      }
    }
    assertThat(runs.get(Way.ALONE).files.values()).allMatch(text -> text.contains("Card "));
    return runs.get(Way.ALONE);
  }

  private static void assertBytes(HostJvm host, Path files, Set<String> leftAlone)
      throws IOException {
    assertThat(host.ask("names")).contains("type=Census");
    for (Path file : list(files)) {
      String name = file.getFileName().toString();
      long bytes = host.rows(name).stream().mapToLong(row -> row.get("bytes").getAsLong()).sum();
      if (leftAlone.contains(name)) {
        assertThat(bytes).as(name).isPositive().isNotEqualTo(Files.size(file));
      } else {
        assertThat(bytes).as(name).isEqualTo(Files.size(file));
      }
    }
    assertThat(host.attribute("InternalErrors"))
        .as(() -> host.attribute("LastInternalError"))
        .isEqualTo("0");
  }

  private static Map<String, String> read(Path files) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (Path file : list(files)) {
      texts.put(
          file.getFileName().toString(), Files.readString(file).replaceAll(TIMES_AND_IDS, ""));
    }
    return texts;
  }

  private static List<Path> list(Path files) throws IOException {
    try (Stream<Path> all = Files.list(files)) {
      return all.toList();
    }
  }
}

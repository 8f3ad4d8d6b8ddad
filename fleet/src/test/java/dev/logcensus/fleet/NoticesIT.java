package dev.logcensus.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The notices against what the packaged jar holds. */
class NoticesIT {
  private static final String JAR = "target/logcensus-fleet.jar";
  private static final String DRIVER = "org/mariadb/";
  private static final Map<String, String> LIBRARIES =
      Map.ofEntries(
          entry("com/github/luben/", "zstd-jni"),
          entry("dev/logcensus/shaded/jackson/", "Jackson"),
          entry("net/jpountz/", "lz4-java"),
          entry("org/apache/kafka/", "Apache Kafka"),
          entry("org/apache/kafka/shaded/com/google/protobuf/", "Protocol Buffers"),
          entry("org/apache/kafka/shaded/io/opentelemetry/", "OpenTelemetry"),
          entry(DRIVER, "MariaDB Connector/J"),
          entry("org/slf4j/", "SLF4J"),
          entry("org/xerial/snappy/", "snappy-java"),
          entry("org/xerial/snappy/BitShuffle", "Bitshuffle"),
          entry("picocli/", "picocli"));

  @Test
  void everyLibraryIsNamedAndEveryTextIsThere() throws IOException {
    try (ZipFile jar = new ZipFile(JAR)) {
      List<String> names = jar.stream().map(ZipEntry::getName).toList();

      assertThat(names)
          .filteredOn(name -> name.endsWith(".class") && !name.startsWith("dev/logcensus/"))
          .allMatch(name -> LIBRARIES.keySet().stream().anyMatch(name::startsWith));
      assertThat(text(jar, "META-INF/third-party/fleet.txt")).contains(LIBRARIES.values());
      assertThat(text(jar, "META-INF/third-party/LGPL-2.1.txt")).contains("Version 2.1");
      assertThat(text(jar, "META-INF/LICENSE")).contains("Apache License");
      assertThat(text(jar, "META-INF/LICENSE.txt")).contains("QOS.ch");
      assertThat(text(jar, "META-INF/NOTICE")).contains("Jackson");
      assertThat(text(jar, "NOTICE")).contains("Apache Kafka");
      assertThat(text(jar, "mariadb.properties")).contains("version=");
    }
  }

  @Test
  void theDriversClassesAreUnchanged() throws Exception {
    URI original =
        org.mariadb.jdbc.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    try (ZipFile jar = new ZipFile(JAR);
        ZipFile driver = new ZipFile(new File(original))) {
      assertThat(jar.stream())
          .filteredOn(file -> file.getName().startsWith(DRIVER) && !file.isDirectory())
          .isNotEmpty()
          .allSatisfy(
              file -> {
                assertThat(jar.getInputStream(file))
                    .hasBinaryContent(
                        driver.getInputStream(driver.getEntry(file.getName())).readAllBytes());
              });
    }
  }

  private static String text(ZipFile jar, String name) throws IOException {
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }
}

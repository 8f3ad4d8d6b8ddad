package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JarIT {
  @Test
  void holdsOnlyOurClassesAndTheirPluginFiles() throws IOException {
    try (ZipFile jar = new ZipFile(Host.APPENDER_JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .contains("dev/logcensus/shaded/snakeyaml/LoaderOptions.class", "META-INF/LICENSE")
          .filteredOn(name -> !name.matches("dev/logcensus/.*\\.class"))
          .filteredOn(name -> !name.matches("META-INF/(MANIFEST.MF|LICENSE.*|NOTICE.*)"))
          .containsExactlyInAnyOrder(
              "META-INF/third-party/core.txt",
              "META-INF/spring.factories",
              "META-INF/spring-configuration-metadata.json",
              "dev/logcensus/internal/lifecycle/initializers.txt",
              "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports",
              "META-INF/org/apache/logging/log4j/core/config/plugins/Log4j2Plugins.dat");
    }
  }
}

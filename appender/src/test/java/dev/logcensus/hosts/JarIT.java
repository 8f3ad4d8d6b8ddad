package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.util.Set;
import java.util.jar.JarFile;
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
              "META-INF/third-party/asm.txt",
              "META-INF/spring.factories",
              "META-INF/spring-configuration-metadata.json",
              "dev/logcensus/internal/threads/initializers.txt",
              "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports",
              "META-INF/org/apache/logging/log4j/core/config/plugins/Log4j2Plugins.dat");
    }
  }

  @Test
  void isSmallAndHoldsNothingOfTheCommandLineOrTheFleet() throws IOException {
    assertThat(Files.size(Host.APPENDER_JAR)).isLessThanOrEqualTo(2_000_000);
    try (ZipFile jar = new ZipFile(Host.APPENDER_JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .filteredOn(
              name ->
                  name.matches(".*/(cli|fleet|diff|records|guava|jackson)/.*")
                      || name.matches(".*/(RollUp|Reweighing|InstanceShare|TopContributors)\\b.*"))
          .isEmpty();
    }
  }

  @Test
  void onlyTheApiTheAppendersTheBinderAndBootSupportAreOutsideInternal() {
    Set<String> packages =
        ModuleFinder.of(Host.APPENDER_JAR).findAll().iterator().next().descriptor().packages();
    assertThat(packages)
        .filteredOn(name -> !name.matches("dev\\.logcensus\\.(internal|shaded)\\..*"))
        .map(name -> name.replace("dev.logcensus", ""))
        .containsExactlyInAnyOrder("", ".logback", ".log4j2", ".micrometer", ".spring");
  }

  @Test
  void hasAModuleNameAndAVersion() throws IOException {
    assertThat(ModuleFinder.of(Host.APPENDER_JAR).find("dev.logcensus")).isPresent();
    try (JarFile jar = new JarFile(Host.APPENDER_JAR.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Implementation-Version"))
          .matches("\\d+\\.\\d+\\.\\d+.*");
    }
  }
}

package dev.logcensus.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class PreloadTest {
  @Test
  void namesEveryInitializerThatAHostMayNeed() {
    var needed =
        new ClassFileImporter()
            .importPaths("target/classes", "../model/target/classes").stream()
                .filter(type -> type.getStaticInitializer().isPresent())
                .filter(type -> !type.getPackageName().matches(".*\\.readers"))
                .map(type -> type.getName())
                .distinct()
                .toList();

    // The list may hold more, since the build takes any class that mentions an initializer.
    assertThat(Preload.names()).containsAll(needed);
  }
}

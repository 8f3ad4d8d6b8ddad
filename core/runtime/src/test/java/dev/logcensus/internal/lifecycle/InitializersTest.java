package dev.logcensus.internal.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class InitializersTest {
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

    assertThat(Initializers.names()).containsExactlyInAnyOrderElementsOf(needed);
  }
}

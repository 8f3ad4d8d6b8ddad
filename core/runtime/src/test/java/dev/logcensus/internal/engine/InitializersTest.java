package dev.logcensus.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class InitializersTest {
  @Test
  void namesEveryInitializerThatAHostMayNeed() {
    // The engine and the readers are initialized by the start itself, and only the command line
    // makes diffs.
    var needed =
        new ClassFileImporter()
            .importPaths("target/classes", "../model/target/classes").stream()
                .filter(type -> type.getStaticInitializer().isPresent())
                .filter(type -> !type.getPackageName().matches(".*\\.(engine|records|readers)"))
                .map(type -> type.getName().replaceFirst("\\$.*", ""))
                .distinct()
                .toList();

    assertThat(Initializers.names()).containsExactlyInAnyOrderElementsOf(needed);
  }
}

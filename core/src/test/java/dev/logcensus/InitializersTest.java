package dev.logcensus;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class InitializersTest {
  @Test
  void namesEveryInitializerThatAHostMayNeed() {
    // The root package is initialized by the start itself, and only the command line makes diffs.
    var needed =
        new ClassFileImporter()
            .importPath("target/classes").stream()
                .filter(type -> type.getStaticInitializer().isPresent())
                .filter(type -> !type.getPackageName().matches("dev\\.logcensus(\\.diff)?"))
                .map(type -> type.getName().replaceFirst("\\$.*", ""))
                .distinct()
                .toList();

    assertThat(Initializers.names()).containsExactlyInAnyOrderElementsOf(needed);
  }
}

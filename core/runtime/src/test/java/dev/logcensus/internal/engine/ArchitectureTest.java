package dev.logcensus.internal.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use those before it, and none after. */
  private static final List<String> ORDER =
      List.of(
          ".base",
          ".statement",
          ".wire",
          ".text",
          ".sketch",
          ".rules",
          ".miner",
          ".code",
          ".capture",
          ".summary",
          ".snapshot",
          ".records",
          ".aggregate",
          ".report",
          ".metrics",
          ".threads",
          ".storage",
          ".engine",
          ".jmx",
          ".queries",
          ".lifecycle");

  @Test
  void dataFlowsOneWayAndNothingLogsOrConnects() {
    JavaClasses core =
        new ClassFileImporter().importPaths("target/classes", "../model/target/classes");
    for (int i = 0; i < ORDER.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage("dev.logcensus.internal" + ORDER.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              Stream.concat(
                      ORDER.stream().skip(i + 1L).map(later -> "dev.logcensus.internal" + later),
                      Stream.of("java.util.logging"))
                  .toArray(String[]::new))
          .orShould()
          .dependOnClassesThat()
          .haveNameMatching("java\\.(net|nio\\.channels)\\..*Socket.*")
          .check(core);
    }
  }
}

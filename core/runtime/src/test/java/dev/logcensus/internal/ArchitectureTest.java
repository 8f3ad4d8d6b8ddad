package dev.logcensus.internal;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the code to the table in docs/architecture.md. */
class ArchitectureTest {
  private static final Path ROOT = Path.of("../..");
  private static final String INTERNAL = "dev.logcensus.internal.";
  static final List<String> MODULES =
      List.of("core/model", "core/runtime", "appender", "agent", "cli", "fleet");

  /** The table's folders and their packages, both in its order. */
  private static final Map<String, List<String>> TABLE = new LinkedHashMap<>();

  private static JavaClasses core;

  @BeforeAll
  static void readTableAndClasses() throws IOException {
    Matcher row =
        Pattern.compile("(?m)^\\| (?:`(.+?)` \\| |\\| `(.+?)` )\\|")
            .matcher(Files.readString(ROOT.resolve("docs/architecture.md")));
    List<String> packages = new ArrayList<>();
    while (row.find()) {
      if (row.group(1) != null) {
        packages = new ArrayList<>();
        TABLE.put(row.group(1), packages);
      } else {
        packages.add(row.group(2));
      }
    }
    core = new ClassFileImporter().importPaths("target/classes", "../model/target/classes");
  }

  @Test
  void theTableNamesExactlyTheFolders() throws IOException {
    List<String> folders = new ArrayList<>(foldersIn(ROOT));
    folders.remove("core");
    foldersIn(ROOT.resolve("core")).forEach(module -> folders.add("core/" + module));
    assertThat(TABLE.keySet()).containsExactlyInAnyOrderElementsOf(folders);
  }

  @ParameterizedTest
  @FieldSource("MODULES")
  void theTableNamesExactlyThePackages(String module) throws IOException {
    Path sources = ROOT.resolve(module).resolve("src/main/java/dev/logcensus");
    try (Stream<Path> files = Files.walk(sources)) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .map(Path::getParent)
                  .distinct()
                  .filter(
                      folder -> !folder.equals(sources) && !folder.equals(sources.resolve(module)))
                  .map(folder -> folder.getFileName().toString()))
          .containsExactlyInAnyOrderElementsOf(TABLE.get(module));
    }
  }

  @ParameterizedTest
  @FieldSource("MODULES")
  void aModuleUsesOnlyThoseAboveIt(String module) throws IOException {
    List<String> above =
        TABLE.keySet().stream()
            .takeWhile(folder -> !folder.equals(module))
            .map(folder -> folder.replace("core/", ""))
            .toList();
    Stream<String> used =
        Pattern.compile("(?s)<dependency>.*?<artifactId>(.*?)</artifactId>(.*?)</dependency>")
            .matcher(Files.readString(ROOT.resolve(module).resolve("pom.xml")))
            .results()
            .filter(dependency -> dependency.group(1).startsWith("logcensus-"))
            .filter(dependency -> !dependency.group(2).contains("<scope>test"))
            .map(dependency -> dependency.group(1).replace("logcensus-", ""));
    assertThat(above).containsAll(used.toList());
  }

  @Test
  void aPackageOfCoreUsesOnlyThoseAboveIt() {
    List<String> order =
        Stream.concat(TABLE.get("core/model").stream(), TABLE.get("core/runtime").stream())
            .map(INTERNAL::concat)
            .toList();
    for (int i = 0; i < order.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(order.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(order.subList(i + 1, order.size()).toArray(String[]::new))
          .check(core);
    }
  }

  @Test
  void theModelHasNoThreadsAndNoJmx() {
    noClasses()
        .that()
        .resideInAnyPackage(
            TABLE.get("core/model").stream().map(INTERNAL::concat).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javax.management..", "java.lang.management..", "org.weakref..")
        .orShould()
        .dependOnClassesThat(assignableTo(Executor.class).or(assignableTo(Timer.class)))
        .orShould()
        .callConstructorWhere(target(owner(assignableTo(Thread.class))))
        .check(core);
  }

  @Test
  void coreNeitherLogsNorOpensASocket() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL + "readers")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.util.logging")
        .check(core);
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.(net|nio\\.channels)\\..*Socket.*")
        .check(core);
  }

  /** Without hidden folders and the build's output. */
  private static List<String> foldersIn(Path parent) throws IOException {
    try (Stream<Path> entries = Files.list(parent)) {
      return entries
          .filter(Files::isDirectory)
          .map(entry -> entry.getFileName().toString())
          .filter(name -> !name.startsWith(".") && !name.equals("target"))
          .toList();
    }
  }
}

package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.codehaus.groovy.tools.FileSystemCompiler;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes from the real Kotlin, Scala and Groovy compilers. */
class LanguagesIT {
  @TempDir Path folder;

  /** Kotlin 1 compiled to builders and classes, and Kotlin 2 compiles both to dynamic calls. */
  @ParameterizedTest
  @ValueSource(strings = {"-Xstring-concat=inline -Xlambdas=class", "-jvm-target 17"})
  void kotlin(String options) throws Exception {
    Fixture shop = new Fixture(folder, "Shop.kt");
    String[] two = options.split(" ", 2);
    ExitCode exit =
        new K2JVMCompiler()
            .exec(
                System.err,
                two[0],
                two[1],
                "-no-stdlib",
                "-no-reflect",
                "-cp",
                Fixture.CLASS_PATH,
                "-d",
                shop.classes.toString(),
                shop.source.toString());

    assertThat(exit).isEqualTo(ExitCode.OK);
    shop.assertEveryStatementIsFound();
  }

  @Test
  void groovy() throws Exception {
    Fixture shop = new Fixture(folder, "Shop.groovy");

    FileSystemCompiler.commandLineCompile(
        new String[] {"-d", shop.classes.toString(), shop.source.toString()});
    shop.assertEveryStatementIsFound();
  }

  @Test
  void scala() throws Exception {
    Fixture shop = new Fixture(folder, "Shop.scala");
    String[] arguments = {
      "-cp", Fixture.CLASS_PATH, "-d", shop.classes.toString(), shop.source.toString()
    };

    assertThat(new scala.tools.nsc.MainClass().process(arguments)).isTrue();
    shop.assertEveryStatementIsFound();
  }
}

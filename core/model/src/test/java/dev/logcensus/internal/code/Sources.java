package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles other versions of {@code shop.Shop} than the one that most tests share. */
final class Sources {
  private Sources() {}

  static Fixture compile(Path folder, String resource, String concatenation) throws IOException {
    Fixture fixture = new Fixture(folder, resource);
    // The public class must be in a file of its name.
    Path source = Files.copy(fixture.source, folder.resolve("Shop.java"));
    String[] arguments = {
      "-proc:none",
      "-XDstringConcat=" + concatenation,
      "-cp",
      Fixture.CLASS_PATH,
      "-d",
      fixture.classes.toString(),
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return fixture;
  }
}

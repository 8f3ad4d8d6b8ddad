package dev.logcensus.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesSourceTest {
  private final RulesWatcher watcher = new RulesWatcher();
  @TempDir Path folder;

  @Test
  void theConfiguredNameComesFirstThenThePropertyThenTheClassPath() throws IOException {
    try (URLClassLoader loader = loaderOf(folder)) {
      assertThat(RulesSource.locate(null, loader).isNamed()).isFalse();
      Path resource = Files.writeString(folder.resolve("logcensus.yaml"), "types: []");
      assertThat(RulesSource.locate(" ", loader)).hasToString(resource.toString());
      System.setProperty("logcensus.rules", "property.yaml");
      assertThat(RulesSource.locate(null, loader).toString()).endsWith("property.yaml");
      assertThat(RulesSource.locate("named.yaml", loader).toString()).endsWith("named.yaml");
    } finally {
      System.clearProperty("logcensus.rules");
    }
  }

  @Test
  void aFileIsTheSameSourceHoweverItIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("my rules.yaml"), "baseline: old");
    RulesSource source = RulesSource.locate(file.toString(), null);
    assertThat(RulesSource.locate("file:" + file, null)).isEqualTo(source);
    assertThat(RulesSource.locate(file.toUri().toString(), null)).isEqualTo(source);
    assertThat(RulesSource.locate("file:a.yaml", null))
        .isEqualTo(RulesSource.locate("a.yaml", null))
        .isNotEqualTo(source);
    watcher.watch(source);
    assertThat(watcher.rules().baseline()).isEqualTo(folder.resolve("old"));
  }

  @Test
  void aResourceThatIsAFileIsPolled() throws IOException {
    Path file = Files.writeString(folder.resolve("my rules.yaml"), "service: a");
    try (URLClassLoader loader = loaderOf(folder)) {
      watcher.watch(RulesSource.locate("classpath:/my rules.yaml", loader));
    }
    Files.writeString(file, "baseline: old");
    watcher.poll();
    watcher.poll();
    assertThat(watcher.rules().baseline()).isEqualTo(Path.of("old").toAbsolutePath());
  }

  @Test
  void aResourceInAJarOutlivesTheJarAndItsLoader() throws IOException {
    Path jar = folder.resolve("app.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("conf/shop.yaml"));
      out.write("service: shop".getBytes(UTF_8));
    }
    WeakReference<ClassLoader> loader = watchResource(jar, "conf/shop.yaml");
    Files.delete(jar);
    await()
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              System.gc();
              return loader.get() == null;
            });
    watcher.reload();
    assertThat(watcher.error()).isEmpty();
    assertThat(watcher.source()).isEqualTo("classpath:conf/shop.yaml");
    assertThat(watcher.rules().service()).isEqualTo("shop");
  }

  @Test
  void aBadNameBecomesAnError() {
    watcher.watch(RulesSource.locate("classpath:absent.yaml", null));
    assertThat(watcher.error()).startsWith("classpath:absent.yaml: there is no such class path");
    watcher.watch(RulesSource.locate("a\0b", null));
    assertThat(watcher.error()).startsWith("a\\u0000b: the file cannot be read");
    assertThat(watcher.rules()).isSameAs(Rules.DEFAULT);
  }

  private WeakReference<ClassLoader> watchResource(Path jar, String name) throws IOException {
    try (URLClassLoader loader = loaderOf(jar)) {
      watcher.watch(RulesSource.locate(name, loader));
      return new WeakReference<>(loader);
    }
  }

  private static URLClassLoader loaderOf(Path entry) throws IOException {
    return new URLClassLoader(new URL[] {entry.toUri().toURL()}, null);
  }
}

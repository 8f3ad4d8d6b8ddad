package dev.logcensus.internal.aggregate;

import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs classes that are compiled here, through loaders that are slow, failing or out of date. */
public class CodeReaderTest {
  /** Unlike the usual test event, this vouches for no format string. */
  private static final EventDetails<String> DETAILS =
      new EventDetails<>() {
        @Override
        public String format(String message) {
          return message;
        }

        @Override
        public boolean hasArguments(String message) {
          return message.contains("{}");
        }
      };

  @TempDir Path folder;

  private final TestCensus census = new TestCensus();
  private volatile Callable<Boolean> opens = () -> true;

  /** Stands for a logging framework. */
  public final class Log {
    public void warn(String message) {
      census.engine.capture().count("audit", WARN, message, Writes.create(), message, DETAILS);
    }
  }

  @Test
  void aClassThatCannotBeOpenedForAWhileIsTriedAgainAndThatIsAnError() throws Exception {
    IntConsumer shop = load("log.warn(\"Order \" + i + \" is lost\"); log.warn(\"Closed\");");
    opens = () -> false;
    IntStream.range(0, 100).forEach(shop);
    census.pass(1000);
    assertThat(census.engine.faults().last()).contains("IOException");

    opens = () -> true;
    census.pass(1000);

    assertThat(lines()).containsExactlyInAnyOrder("100 Order <*> is lost", "100 Closed");
  }

  @Test
  void aClassThatCanNeverBeOpenedGivesATextRow() throws Exception {
    IntConsumer shop = load("log.warn(\"Order \" + i + \" is lost\");");
    opens = () -> false;
    IntStream.range(0, 100).forEach(shop);
    census.pass(30_000);

    assertThat(lines()).containsExactly("100 <*>");
  }

  @Test
  void noReaderReadsAClassOrWaitsForALoaderThatHangs() throws Exception {
    IntConsumer shop = load("log.warn(\"Order \" + i + \" is lost\");");
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    Set<String> threads = ConcurrentHashMap.newKeySet();
    opens =
        () -> {
          threads.add(Thread.currentThread().getName());
          return release.get();
        };
    census.log("other", WARN, "Busy", 7);
    IntStream.range(0, 100).forEach(shop);

    assertThat(lines()).containsExactly("7 Busy");

    release.complete(true);
    census.engine.code().finish();
    assertThat(lines()).containsExactly("100 Order <*> is lost", "7 Busy");
    assertThat(threads).containsExactly("logcensus-code");
  }

  @Test
  void eventsThatStillWaitAtTheEndAreShed() throws Exception {
    IntConsumer shop = load("log.warn(\"Order \" + i + \" is lost\");");
    opens = () -> false;
    IntStream.range(0, 100).forEach(shop);

    census.engine.code().finish();

    assertThat(census.engine.read(Window.ALL).summary().shed().events()).isEqualTo(100);
  }

  @Test
  void aFormatStringThatIsBuiltAndInternedKeepsItsDataToItself() throws Exception {
    IntConsumer shop =
        load(
            "log.warn((\"Hello zelda\".substring(6) + i + \" {}\").intern()); log.warn(\"Bye {}\");");
    for (int i = 0; i < 30_000; i++) {
      shop.accept(i);
      census.pass(i == 20_000 ? 1000 : 0);
    }

    assertThat(census.rows())
        .extracting(row -> row.statement().template())
        .hasSize(2)
        .contains("Bye {}")
        .noneMatch(template -> template.contains("zelda"));
    assertThat(census.engine.read(Window.ALL).summary().totals().sum().events()).isEqualTo(60_000);
  }

  @Test
  void aClassFileThatWasReplacedGivesNoTemplate() throws Exception {
    IntConsumer shop = load("log.warn(\"Parcel \" + i + \" has left\");");
    compile("log.warn(\"Parcel \" + i);");
    IntStream.range(0, 100).forEach(shop);

    assertThat(lines()).containsExactly("100 <*>");
  }

  @Test
  void aClassFileThatWasRebuiltUnchangedKeepsItsTemplates() throws Exception {
    String body = "log.warn(\"Crate \" + i + \" has left\");";
    IntConsumer shop = load(body);
    compile(body);
    IntStream.range(0, 100).forEach(shop);
    System.gc();

    assertThat(lines()).containsExactly("100 Crate <*> has left");
  }

  @Test
  void aConstantThatHasNotBeenUsedDoesNotMakeAClassSeemReplaced() throws Exception {
    IntConsumer shop =
        load(
            """
            log.warn(new StringBuilder("Pallet ").append(i).append(" stacked").toString());
            if (i < 0) log.warn("Pallet could not be stacked");""");
    IntStream.range(0, 100).forEach(shop);

    assertThat(lines()).containsExactly("100 Pallet <*> stacked");
  }

  @Test
  void aFloodOfInternedDataIsMuted() throws Exception {
    IntConsumer shop = load("log.warn(%s.word(i).intern());".formatted(TestCensus.class.getName()));
    IntStream.range(0, 1000).forEach(shop);
    census.engine.control().limit(census.rows().get(0).statement().hexId(), "0", "");

    for (int i = 1000; i < 1100; i++) {
      String data = TestCensus.word(i).intern();
      assertThat(census.engine.capture().ask("audit", WARN, data, data, DETAILS).isSuppressed())
          .isTrue();
    }
  }

  private List<String> lines() {
    return census.rows().stream()
        .map(row -> row.counted().events() + " " + row.statement().template())
        .toList();
  }

  private IntConsumer load(String body) throws Exception {
    compile(body);
    ClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader()) {
          /** Gives null for a file that it cannot open, as the JDK's loaders do. */
          @Override
          public InputStream getResourceAsStream(String name) {
            try {
              return !name.equals("Shop.class") || opens.call()
                  ? super.getResourceAsStream(name)
                  : null;
            } catch (Exception e) {
              throw new IllegalStateException(e);
            }
          }
        };
    return (IntConsumer) loader.loadClass("Shop").getConstructor(Log.class).newInstance(new Log());
  }

  private void compile(String body) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Shop.java"),
            """
            public record Shop(%s log) implements java.util.function.IntConsumer {
              public void accept(int i) { %s }
            }"""
                .formatted(Log.class.getCanonicalName(), body));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    "target/test-classes",
                    source.toString()))
        .isZero();
  }
}

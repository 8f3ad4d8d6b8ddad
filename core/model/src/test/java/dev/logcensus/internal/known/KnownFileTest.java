package dev.logcensus.internal.known;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KnownFileTest {
  private static final Statement LOST =
      Statement.literal("shop.Cart", Level.ERROR, "Lost {}", "java.io.IOException");
  private static final Statement SLOW =
      Statement.code("shop.Cart", Level.WARN, "Slow: <*> ms für #1", null);
  private static final String LOST_LINE =
      "ERROR shop.Cart \"Lost {}\" java.io.IOException caused by java.net.ConnectException in shop.Bank.lambda$open$";
  private static final String SLOW_LINE = "WARN shop.Cart \"Slow: <*> ms für #1\"";

  @TempDir Path folder;

  @Test
  void theTextHasNoLineNumbersCountsOrOrderOfARun() {
    String text = written(run(thrownIn("lambda$open$0", 17), 1));

    assertThat(text.lines().filter(line -> !line.startsWith("#")))
        .containsExactly(LOST_LINE, SLOW_LINE);
    Summary later = run(thrownIn("lambda$open$3", 99), 5000);
    later.causes().add(LOST, Cause.of("java.net.ConnectException", null), 70);
    assertThat(written(later)).isEqualTo(text);
  }

  @Test
  void aStatementOrAThrowSiteWithoutALineIsNew() throws IOException {
    KnownStatements known = read(LOST_LINE).statements();

    assertThat(known.neverSaw(List.of(LOST, SLOW))).containsExactly(SLOW);
    assertThat(known.neverSaw(LOST, thrownIn("lambda$open$7", 3))).isFalse();
    assertThat(known.neverSaw(LOST, Cause.of("java.net.ConnectException", null))).isFalse();
    assertThat(known.neverSaw(LOST, thrownIn("close", 3))).isTrue();
    assertThat(
            read(LOST_LINE.replaceFirst("by .*", "by *"))
                .statements()
                .neverSaw(LOST, thrownIn("close", 3)))
        .isFalse();
  }

  @Test
  void aMinedTemplateIsMarkedAndWrittenWithoutItsLikelyNames() throws IOException {
    Statement mined =
        Statement.of("shop.Cart", Level.WARN, "No user Ann", null, Statement.Origin.MASKED, 1);

    assertThat(KnownLine.of(mined)).hasToString("WARN shop.Cart like \"No user <*>\"");
    assertThat(KnownLine.of(mined.withheld())).hasToString("WARN shop.Cart like \"<*>\"");
    assertThat(read(KnownLine.of(mined).toString()).statements().neverSaw(List.of(mined)))
        .isEmpty();
    assertThat(read(SLOW_LINE).statements().neverSaw(List.of(mined))).containsExactly(mined);
    assertThat(read(LOST_LINE).statements().neverSaw(List.of(mined))).containsExactly(mined);
  }

  @Test
  void anyNamesAndTemplatesComeBackFromOnePrintableLine() {
    List<String> pieces =
        List.of(
            "a",
            " ",
            "\"",
            "\\",
            "#",
            "\n",
            "\r",
            "\u00a0",
            "\u202e",
            "\ud83d",
            "支",
            " caused by ",
            "=======",
            "\0");
    SplittableRandom random = new SplittableRandom(17);
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(5), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
    for (int trial = 0; trial < 2000; trial++) {
      KnownLine line =
          random.nextBoolean()
              ? new KnownLine(
                  Level.INFO,
                  text.get(),
                  random.nextBoolean(),
                  text.get(),
                  text.get(),
                  text.get(),
                  text.get(),
                  null)
              : new KnownLine(
                  Level.WARN, text.get(), false, text.get(), null, null, null, text.get());
      assertThat(Printable.of(line.toString())).isEqualTo(line.toString());
      assertThat(KnownLine.parse(line.toString())).isEqualTo(line);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFF1\r\n2\r\n", "2\r1", "\n  1\t\n\n\uFEFF2\u00a0\n2\n"})
  void aFileAsEditorsSaveItReadsTheSame(String shape) throws IOException {
    String text =
        shape
            .replace("2", "@")
            .replace("1", LOST_LINE.replace(" in ", "\t in "))
            .replace("@", SLOW_LINE);

    assertThat(read(text).text().lines())
        .containsExactlyElementsOf(read(LOST_LINE + "\n" + SLOW_LINE).text().lines().toList());
  }

  @Test
  void writingAgainKeepsCommentsLineEndsAndWildcards() throws IOException {
    String anyCause = LOST_LINE.replaceFirst("by .*", "by *");
    KnownFile file =
        read("# Harmless\r\n" + SLOW_LINE + "\r\nINFO a \"Gone\"\r\n" + anyCause + " # Flaky\r\n");
    List<KnownLine> seen = linesOf(run(thrownIn("close", 3), 1));

    assertThat(List.of(file.retain(seen), file.add(seen))).containsExactly(1, 0);
    assertThat(file.text())
        .endsWith(".\r\n# Flaky\r\n" + anyCause + "\r\n# Harmless\r\n" + SLOW_LINE + "\r\n");
  }

  @Test
  void aMistakeNamesItsLineAndCause() throws IOException {
    assertThatThrownBy(() -> read("<<<<<<< HEAD\n" + SLOW_LINE))
        .hasMessageContaining("known.txt:1: a merge conflict");
    assertThatThrownBy(() -> read(SLOW_LINE + "\nWARN shop.Cart Slow"))
        .hasMessageContainingAll("known.txt:2: ", "LEVEL logger [like] \"template\"");
    assertThatThrownBy(() -> read("INFO a \"C:\\data\""))
        .hasMessageContaining("known.txt:1: a backslash");
    Path wide = Files.writeString(folder.resolve("wide.txt"), new KnownFile().text(), UTF_16);
    assertThat(KnownFile.isOne(wide)).isTrue();
    assertThatThrownBy(() -> KnownFile.read(wide)).hasMessageContaining("Save the file as UTF-8");
    assertThat(KnownFile.isOne(Files.writeString(wide, "ERROR shop.Cart - Lost 7\n"))).isFalse();
  }

  private KnownFile read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("known.txt"), text);
    assertThat(KnownFile.isOne(file)).isTrue();
    return KnownFile.read(file);
  }

  private static String written(Summary summary) {
    KnownFile file = new KnownFile();
    file.add(linesOf(summary));
    return file.text();
  }

  private static List<KnownLine> linesOf(Summary summary) {
    return summary.statements().stream()
        .flatMap(it -> KnownLine.allOf(it, summary).stream())
        .toList();
  }

  private static Summary run(Cause cause, long events) {
    Summary summary = new Summary(0.001);
    Snapshots.add(summary, SLOW, 100);
    Snapshots.add(summary, LOST, events);
    summary.causes().add(LOST, cause, events);
    return summary;
  }

  private static Cause thrownIn(String method, int line) {
    return Cause.of(
        "java.net.ConnectException", new CodeLocation("shop.Bank", method, "Bank.java", line));
  }
}

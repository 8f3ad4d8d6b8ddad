package com.shop;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.shop.demo.Demo;
import com.shop.exact.PaperTable;
import com.shop.exact.Replay;
import com.shop.minimal.WithLog4j;
import com.shop.minimal.WithLogback;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each example from the packaged jar. The demo mostly waits, so it runs beside the others. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ExamplesIT {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final int LAST = Integer.MAX_VALUE;

  @TempDir static Path home;
  private static Child demo;

  @BeforeAll
  static void startDemo() {
    demo = start(Demo.class, ROOT.resolve("config/logcensus.yaml").toString(), home.toString());
  }

  @AfterAll
  static void stopDemo() {
    demo.close();
  }

  @ParameterizedTest
  @ValueSource(classes = {WithLogback.class, WithLog4j.class})
  void oneWarningOutranksThreeInfos(Class<?> example) {
    assertThat(run(example))
        .containsPattern("(?m)^ *1 .* 10 +1 .*WARN .*Card declined for order \\{}")
        .containsPattern("(?m)^ *2 .* 3 +3 .*INFO .*Order \\{} placed");
  }

  /** The manual's configurations that put the appender on the root. */
  static Stream<String> configurationsInTheManual() {
    return new Manual(ROOT)
        .blocks("xml").stream().filter(xml -> xml.matches("(?si).*<root .*census.*"));
  }

  @ParameterizedTest(name = "configuration {index}")
  @MethodSource("configurationsInTheManual")
  void aConfigurationFromTheManualCounts(String xml, @TempDir Path folder) throws IOException {
    boolean log4j = xml.contains("<Census");
    String element = log4j ? "Configuration" : "configuration";
    Path file =
        Files.writeString(folder.resolve("logging.xml"), "<%s>%s</%1$s>".formatted(element, xml));
    Files.writeString(folder.resolve("logcensus.yaml"), "types: [{name: warn, weight: 10}]");
    List<String> arguments =
        List.of(
            "-D%s.configurationFile=%s".formatted(log4j ? "log4j2" : "logback", file),
            "-cp",
            Child.classPath(ROOT.resolve("examples/plain/target/examples.jar"), folder),
            (log4j ? WithLog4j.class : WithLogback.class).getName());
    try (Child example = Child.java(Jdk.current(), arguments)) {
      assertThat(example.awaitSuccess())
          .containsPattern("(?m)^ *1 .* 10 +1 .*WARN .*Card declined");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"logback", "log4j2"})
  void thePapersTableComesOutExactly(String framework) {
    List<String> rows =
        Pattern.compile("% +([\\d,]+) +([\\d,]+) .*Item (\\w)")
            .matcher(run(PaperTable.class, framework))
            .results()
            .map(row -> (row.group(3) + " " + row.group(2) + " " + row.group(1)).replace(",", ""))
            .toList();
    assertThat(rows.subList(0, 6))
        .as("item, events and weight, by events")
        .containsExactly(
            "B 4600 4600", "D 2700 8100", "A 1300 7800", "C 600 1800", "E 500 3000", "F 300 900");
    assertThat(rows.subList(6, rows.size()))
        .as("by weight")
        .containsExactly(
            "D 2700 8100", "A 1300 7800", "B 4600 4600", "E 500 3000", "C 600 1800", "F 300 900");
  }

  @ParameterizedTest
  @ValueSource(strings = {"logback", "log4j2"})
  void replayedLinesGiveTheExactTop(String framework, @TempDir Path folder) throws IOException {
    writeCorpus(folder, LogCorpus.generate(300, 8000, 5));
    String out = run(Replay.class, framework, folder.toString());
    assertThat(out).contains("8000 lines", "the top 20 equal the exact counts");
    assertThat(out.lines().filter(line -> line.matches(" *(\\d+) +\\1 .*"))).hasSize(20);
  }

  @Test
  void replayTellsWhenTheCensusDisagreesWithTheLabels(@TempDir Path folder) throws IOException {
    // A lone placeholder says nothing, so the census groups by the text instead.
    writeCorpus(folder, List.of(new LogCorpus.Line("INFO", "app", "<*>", "Disk is full")));
    try (Child replay = start(Replay.class, "logback", folder.toString())) {
      assertThat(replay.awaitExit()).isEqualTo(1);
      assertThat(replay.out()).contains("DIFFER");
    }
  }

  @Test
  @Order(LAST)
  void theDemoShowsTheRankingMoveAndEndsByItself() {
    String out = demo.awaitSuccess();
    assertThat(demo.err()).isEmpty();
    assertThat(out.replace(home.toString(), "").lines())
        .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(120));
    assertThat(out)
        .containsPattern("(?s)\n +1 [^\n]*Card declined.*\n +1 +[2-9] [^\n]*Slow query")
        .contains("Found <*> products", "IllegalStateException", "have weighed 5000")
        .contains("A listener hears of a surge: ERROR Gateway {} failed")
        .doesNotContain("Liveness");
  }

  @Test
  @Order(LAST)
  void theDemosIncidentIsToldAsItsLogHasIt() throws IOException {
    String out = demo.awaitSuccess();
    String page = out.substring(out.indexOf("show(1m"));
    List<ShopLog> whole = ShopLog.read(home.resolve("shop.log"));
    ShopLog notice =
        whole.stream()
            .filter(it -> it.message().startsWith("logcensus limit"))
            .findFirst()
            .orElseThrow();
    List<ShopLog> log = whole.subList(0, whole.indexOf(notice));
    long written = whole.stream().filter(it -> it.message().startsWith("Gateway")).count();
    assertThat(find(page, "Events in window all: (\\d+)")).isEqualTo("" + written);
    long notes =
        Files.readAllLines(home.resolve("shop.log")).stream()
            .filter(it -> it.contains("trace omitted"))
            .count();
    assertThat(find(page, "limited now: (\\d+) traces omitted")).isEqualTo("" + notes);
    assertThat(Long.parseLong(find(page, "Now it grows by ([\\d,]+)").replace(",", "")))
        .isLessThan(Long.parseLong(find(page, "The log grows by ([\\d,]+)").replace(",", "")) / 3);
    List<ShopLog> failures = log.stream().filter(it -> it.message().startsWith("Gateway")).toList();

    assertThat(page).contains("Gateway {} failed for order {}", "java.net.SocketTimeoutException");
    assertThat(find(page, "Events +(\\d+) ")).isEqualTo("" + failures.size());
    assertThat(Instant.parse(find(page, "surging since (\\S+Z):")))
        .isCloseTo(failures.get(0).time(), within(3, ChronoUnit.SECONDS));
    assertThat(find(page, "users (\\d+)"))
        .isEqualTo("" + failures.stream().map(ShopLog::user).distinct().count());
    Map<String, Long> tenants =
        Pattern.compile("(\\w+) [\\d.]+% \\((\\d+)\\)")
            .matcher(find(page, "By tenant (.*)"))
            .results()
            .collect(toMap(it -> it.group(1), it -> Long.parseLong(it.group(2))));
    assertThat(tenants)
        .hasSize(2)
        .isEqualTo(failures.stream().collect(groupingBy(ShopLog::tenant, counting())));

    // Those that every failed request logged, and no others.
    Set<String> failed = failures.stream().map(ShopLog::trace).collect(toSet());
    List<String> companions =
        log.stream()
            .filter(it -> failed.contains(it.trace()) && !failures.contains(it))
            .collect(groupingBy(ShopLog::firstWord, mapping(ShopLog::trace, toSet())))
            .entrySet()
            .stream()
            .filter(it -> it.getValue().equals(failed))
            .map(Map.Entry::getKey)
            .toList();
    assertThat(find(page, "Fires with .*\\n.*\\n((?: +\\p{XDigit}{16} .*\\n)+)").lines())
        .map(line -> line.strip().split(" +", -1)[3])
        .containsExactlyInAnyOrderElementsOf(companions)
        .contains("Retrying", "Released");
  }

  private static String find(String text, String regex) {
    assertThat(text).containsPattern(regex);
    return Pattern.compile(regex).matcher(text).results().findFirst().orElseThrow().group(1);
  }

  private static void writeCorpus(Path folder, List<LogCorpus.Line> lines) throws IOException {
    List<String> rows = new ArrayList<>(List.of("level\tlogger\ttemplate\tmessage"));
    for (LogCorpus.Line line : lines) {
      rows.add(String.join("\t", line.level(), line.logger(), line.template(), line.message()));
    }
    Files.write(folder.resolve("service.tsv"), rows);
  }

  private static String run(Class<?> main, String... arguments) {
    try (Child child = start(main, arguments)) {
      String out = child.awaitSuccess();
      assertThat(child.err()).isEmpty();
      return out;
    }
  }

  private static Child start(Class<?> main, String... arguments) {
    Path jar = ROOT.resolve("examples/plain/target/examples.jar");
    List<String> command = new ArrayList<>(List.of("-cp", jar.toString(), main.getName()));
    command.addAll(List.of(arguments));
    return Child.java(Jdk.current(), command);
  }
}

package dev.logcensus.internal.rules;

import static dev.logcensus.internal.rules.Yamls.FOLDER;
import static dev.logcensus.internal.rules.Yamls.parse;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.composer.Composer;

class RulesParserTest {
  private static final String CLEAN =
      """
      epsilon: 0.01
      types:
        - name: payments
          logger: com.shop
          level: WARN
          weight: 1000
        - { name: probes, levels: [DEBUG, INFO], ignore: true }
      """;

  @Test
  void readsEveryKey() throws Exception {
    Rules rules =
        parse(
            """
            epsilon: 1e-4
            masks: ['id \\d+ ', 'a|b']
            builtText: Withhold
            distinct: { z: userId, a: orderId, on: no }
            breakdown: [tenant, route]
            together: { key: traceId }
            baseline: old/one.snap
            service: shop
            snapshots: { directory: snaps, interval: 30s, keep: 2 days, max-size: 1.5 GB, instance: 007 }
            """);
    assertThat(rules.epsilon()).isEqualTo(0.0001);
    assertThat(rules.masks()).extracting(Pattern::pattern).containsExactly("id \\d+ ", "a|b");
    assertThat(rules.builtText()).isEqualTo(BuiltTextPolicy.WITHHOLD);
    assertThat(rules.distinct())
        .containsExactly(entry("z", "userId"), entry("a", "orderId"), entry("on", "no"));
    assertThat(rules.breakdown()).containsExactly("tenant", "route");
    assertThat(rules.together()).isEqualTo("traceId");
    assertThat(rules.baseline()).isEqualTo(FOLDER.resolve("old/one.snap"));
    assertThat(rules.service()).isEqualTo("shop");
    assertThat(rules.instance()).isEqualTo("007");
    assertThat(rules.snapshots())
        .isEqualTo(
            new SnapshotSettings(
                FOLDER.resolve("snaps"), Duration.ofSeconds(30), Duration.ofDays(2), 3L << 29));
  }

  @Test
  void whatIsLeftOutHasItsDefault() throws Exception {
    assertThat(parse("types:\nmasks:\ndistinct:\nsnapshots:\n"))
        .hasToString(Rules.DEFAULT.toString());
    assertThat(parse("snapshots: {directory: s}").snapshots())
        .isEqualTo(
            new SnapshotSettings(
                FOLDER.resolve("s"), Duration.ofMinutes(1), Duration.ofDays(31), 256L << 20));
  }

  @Test
  void filesAsPeopleSaveAndTypeThemGiveTheCleanResult() throws Exception {
    String clean = parse(CLEAN).toString();
    assertThat(parse(CLEAN.getBytes(UTF_16))).hasToString(clean);
    assertThat(parse(("\uFEFF" + CLEAN).getBytes(UTF_16LE))).hasToString(clean);
    String[][] changes = {
      {"epsilon", "\uFEFFepsilon"},
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", " \t \n"},
      {" ", "\u00A0"},
      {"com.shop", "com.\u200Bshop"},
      {"com.shop", "[' com.shop ']"},
      {"WARN", "warn"},
      {"WARN", "Warning"},
      {"1000", "'1000'"},
      {"1000", "1_000"},
      {"1000", "1 000"},
      {"1000", "1000.0"},
      {"1000", "01000"},
      {"1000", "1e3"},
      {"1000", "+1000"},
      {"0.01", ".01"},
      {"0.01", "1%"},
      {"0.01", "\"0.010\""},
      {"true", "yes"},
      {"true", "True"},
      {"weight", "Weight"},
      {"types", "TYPES"},
      {"[DEBUG, INFO]", "'info, fine'"},
      {"true }", "true }\n---"},
      {"weight: ", "weight:\t"},
    };
    for (String[] change : changes) {
      assertThat(parse(CLEAN.replace(change[0], change[1]))).as(change[1]).hasToString(clean);
    }
  }

  @Test
  void emojiSurviveAtAnyOffset() throws Exception {
    for (String padding : List.of("", " ")) {
      String text = "#" + padding + "🔥".repeat(2_000) + "\ntypes: [{name: '🔥 a:b,\"c\"'}]";
      assertThat(parse(text).classify("x", Level.INFO).name()).isEqualTo("🔥 a:b,\"c\"");
    }
  }

  @Test
  void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() throws Exception {
    Rules rules =
        parse(
            """
            x-a: &a { weight: 5, name: a }
            x-b: &b { <<: *a, weight: 6, level: WARN }
            types:
              - { <<: [*b, *a], name: first }
              - *a
            """);
    assertThat(rules.classify("x", Level.WARN)).isEqualTo(new LogType("first", 6, false));
    assertThat(rules.classify("x", Level.INFO)).isEqualTo(new LogType("a", 5, false));
  }

  @Test
  void mergesThatDoubleAtEachStepAreReadOnce() throws Exception {
    StringBuilder text = new StringBuilder("x-0: &a0 {name: deep}\n");
    for (int i = 1; i <= 60; i++) {
      text.append("x-%d: &a%d {<<: [*a%d, *a%d]}\n".formatted(i, i, i - 1, i - 1));
    }
    assertThat(parse(text + "types: [*a60]").type("deep")).isNotNull();
  }

  @Test
  void everyExampleInTheManualLoads() throws Exception {
    List<String> blocks =
        Pattern.compile("(?s)```yaml\\R(.*?)```")
            .matcher(Files.readString(Path.of("../../docs/rules.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(blocks).isNotEmpty();
    for (String block : blocks) {
      assertThat(parse(block).toString()).isNotEqualTo(Rules.DEFAULT.toString());
    }
  }

  @Test
  void parsingNeverAsksForJavaUtilLogging() throws Exception {
    List<String> asked = new ArrayList<>();
    URL[] code = {location(RulesParser.class), location(Composer.class)};
    try (URLClassLoader fresh =
        new URLClassLoader(code, ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            asked.add(name);
            return super.loadClass(name, resolve);
          }
        }) {
      fresh
          .loadClass(RulesParser.class.getName())
          .getMethod("parse", byte[].class, String.class, Path.class)
          .invoke(null, CLEAN.getBytes(UTF_8), "rules.yaml", FOLDER);
    }
    assertThat(asked)
        .contains(Composer.class.getName())
        .noneMatch(name -> name.startsWith("java.util.logging"));
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}

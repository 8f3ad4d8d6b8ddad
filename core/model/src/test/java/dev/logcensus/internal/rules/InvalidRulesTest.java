package dev.logcensus.internal.rules;

import static dev.logcensus.internal.rules.Yamls.parse;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InvalidRulesTest {
  @Test
  void slipsInWordsSuggestTheNearest() {
    assertThatThrownBy(() -> parse("types:\n  - name: a\n    level: WARN\n    wieght: 5"))
        .hasMessage(
            "rules.yaml:4: unknown key 'wieght' in rule 1. Did you mean 'weight'? Use one of: name, logger, level, levels, weight, ignore.");
    refused("type: []", 1, "Did you mean 'types'?");
    refused("builtText: withold", 1, "Did you mean 'withhold'?");
    refusedInRule("level: WRAN", "Did you mean 'WARN'?");
    refusedInRule("level: OFF", "ignore: true");
    refusedInRule("ignore: ture", "Did you mean 'true'?");
  }

  @Test
  void yamlTrapsAreNamed() {
    refused("", 1, "empty");
    refused("# nothing\n---\n", 1, "only comments");
    refused("types: []\n---\nepsilon: 0.1", 3, "second document");
    refused("types:\n\t- name: a", 2, "tab");
    refused("epsilon: 0.1\nEpsilon: 0.01", 2, "duplicate key 'Epsilon', first given on line 1");
    refused("types: &a [*a]", 1, "refers to itself");
    refused("types:\n- &a {name: a, <<: *a}", 2, "refers to itself");
    refused("types: [{name: a, weight:5}]", 1, "space after the colon");
    refused("types: [{name: a, weight: 1,000}]", 1, "comma");
    refused("types:\n- {name: a\n- {name: b}", 2, "Close the bracket");
    refused("types:\n  name: a", 2, "must be a list");
    refused("```yaml\ntypes: []\n```", 1, "Markdown");
    refused("- name: a", 1, "must be keys and values");
    refused("service: 'shop\ntypes: []", 1, "Close the quote");
    refusedInRule("logger: *.health", "in quotes");
    refusedInRule("logger: *", "in quotes");
    refusedInRule("logger: *Controller", "in quotes");
    refusedInRule("logger: !com.a", "tag");
    refusedInRule("logger: com.a\n    com.b", "on one line");
  }

  @Test
  void whatWouldBeMisreadIsRefused() {
    for (String weight :
        new String[] {"0", "-3", "2.5", "1000001", ".nan", "1:30", "0x10", "1e99", "5%"}) {
      refusedInRule("weight: " + weight, "whole number from 1 to 1000000, found '" + weight + "'");
    }
    refusedInRule("weight: 1.000", "ambiguous");
    refusedInRule("weight:", "no value");
    refusedInRule("logger:", "names no logger");
    refusedInRule("logger: com.a, com.b", "[com.a, com.b]");
    refusedInRule("logger: com\\.a.*", "only wildcard");
    refusedInRule("logger: “com.a”", "curly quotes");
    refusedInRule("level: [WARN]", "levels");
    refusedInRule("levels: []", "names no level");
    refused("types: [{name: a, level: WARN, levels: [INFO]}]", 1, "both");
    refused("types: [{weight: 2}]", 1, "rule 1 has no 'name'");
    refused("types:\n- {name: a, weight: 2}\n- {name: a}", 3, "weight 1 here, but weight 2");
    refused("types: [{name: error, logger: a, ignore: true}]", 1, "name of its own");
    refused("epsilon: 0.5", 1, "from 0.0001 to 0.1");
    refused("breakdown: tenant, route", 1, "[tenant, route]");
    refused("instance: ${HOSTNAME}", 1, "not substituted");
    refused("service: a\nsnapshots: {directory: d, service: b}", 1, "Keep one");
    refused("snapshots: {interval: 1m}", 1, "no 'directory'");
    refused("snapshots: {directory: d, interval: 60}", 1, "its unit");
    refused("snapshots: {directory: d, interval: 500ms}", 1, "from 1s");
    refused("snapshots: {directory: d, maxSize: 256}", 1, "its unit");
  }

  @Test
  void masksMustBeWholeAndMatchSomething() {
    refused("masks:\n- 'a*'", 2, "matches the empty text");
    refused("masks:\n- '(a'", 2, "Unclosed group");
    refused("masks:\n- \"\\d+\"", 2, "single quotes");
    refused("masks:\n- \"\\bid\"", 2, "single quotes");
    refused("masks:\n- [0-9]+", 2, "single quotes");
    refused("masks:\n- order #\\d+", 2, "cuts the mask short");
  }

  @Test
  void limitsHold() throws Exception {
    assertThat(parse("types:\n" + lines(64, "- name: t%d")).types()).hasSize(67);
    refused("types:\n" + lines(65, "- name: t%d"), 66, "more than 64 type names");
    refused("types: [{name: " + "x".repeat(65) + "}]", 1, "1 to 64 characters");
    refused("types: [{name: \"a\\eb\"}]", 1, "a\\u001bb");
    refused("a\u202eb: 1", 1, "unknown key 'a\\u202eb'");
    refused("masks:\n" + lines(33, "- m%d"), 34, "more than 32");
    refused("distinct:\n" + lines(5, "  n%d: k"), 6, "more than 4");
    refused("breakdown: [a, b, c, d, e]", 1, "more than 4");
    refused("#".repeat((1 << 20) + 1), 1, "larger than 1 MB");
    refused("types: " + "[".repeat(10_000), 1, "Nesting");
  }

  @Test
  void otherEncodingsAreNamed() {
    assertThatThrownBy(() -> parse("types:\n- name: café\n".getBytes(ISO_8859_1)))
        .hasMessageStartingWith("rules.yaml:2: the text is not valid UTF-8");
    assertThatThrownBy(() -> parse("types: []".getBytes(UTF_16LE)))
        .hasMessageContaining("save the file as UTF-8");
  }

  @Test
  void aDamagedFileLoadsOrIsRefusedWithItsLine() throws Exception {
    String example =
        Files.readString(Yamls.EXAMPLE).replaceAll("(?m)^ *#.*\\n", "")
            + "snapshots: {directory: d, keep: 1d, maxSize: 2MB}\n";
    String[] pieces =
        "* &a *a <<: ! !! !!int ? | > - : , [ ] { } ' \" \\ # % ~ \n \t \n--- \0 \u0085 \u2028 🔥 1e99 \"\\U99999999\""
            .split(" ", -1);
    SplittableRandom random = new SplittableRandom(11);
    int rounds = 600;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      StringBuilder text = new StringBuilder(example);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(6),
            pieces[random.nextInt(pieces.length)] + " ".repeat(random.nextInt(2)));
      }
      try {
        parse(text.toString());
      } catch (InvalidRulesException e) {
        assertThat(e.getMessage()).matches("rules\\.yaml:[1-9]\\d*: .+[.?] .+");
        refused++;
      }
    }
    assertThat(refused).isStrictlyBetween(0, rounds);
  }

  private static String lines(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(joining("\n"));
  }

  private static void refusedInRule(String line, String words) {
    refused("types:\n- name: a\n  " + line, 3, words);
  }

  private static void refused(String text, int line, String words) {
    assertThatThrownBy(() -> parse(text), "%.80s", text)
        .isInstanceOf(InvalidRulesException.class)
        .hasMessageStartingWith("rules.yaml:" + line + ": ")
        .hasMessageContaining(words);
  }
}

package dev.logcensus.fleet.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.fleet.Samples;
import dev.logcensus.fleet.demo.PaperExperiment;
import dev.logcensus.fleet.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeightsPollerTest {
  @TempDir Path folder;
  private EffectiveRules effectiveRules = EffectiveRules.DEFAULT;

  @Test
  void anEditAppliesAndABadOneLeavesTheLastGood() throws IOException {
    Path file = Files.writeString(folder.resolve("rules.yaml"), rules(5));
    Settings settings = Samples.settings("rules=" + file);
    WeightsPoller poller = new WeightsPoller(settings, rules(2));
    assertThat(weights(poller)).isEqualTo(Map.of("café", 5L));
    Files.writeString(file, rules(7));
    assertThat(weights(poller)).isEqualTo(Map.of("café", 7L));
    Files.writeString(file, rules(-1));
    assertThat(weights(poller)).isEqualTo(Map.of("café", 7L));
    assertThat(weights(new WeightsPoller(settings, rules(2))))
        .as("after a restart")
        .isEqualTo(Map.of("café", 7L));
    assertThat(effectiveRules.error()).contains("rules.yaml", "weight");
    assertThatThrownBy(() -> WeightsPoller.rulesToSubmit(settings)).hasMessageContaining("weight");
  }

  @Test
  void aMachineWithoutTheFileUsesTheSubmittedOneAndSaysSo() throws IOException {
    Path file = Files.writeString(folder.resolve("rules.yaml"), rules(2));
    Settings settings = Samples.settings("rules=" + file);
    String submitted = WeightsPoller.rulesToSubmit(settings);
    Files.delete(file);
    assertThat(weights(new WeightsPoller(settings, submitted))).isEqualTo(Map.of("café", 2L));
    assertThat(effectiveRules.error()).contains("no such file");
  }

  @Test
  void aDriversComplaintDoesNotShowASecret() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "hunter2");
    Settings settings =
        Samples.settings("weights.url=jdbc:mariadb:x?password=${file:" + secret + "}");
    assertThat(new WeightsPoller(settings, "").poll(0).error())
        .contains("cannot be read now", "<secret>")
        .doesNotContain("hunter2");
  }

  @Test
  void theTableOverridesTheFileAndOutlivesAFailure() {
    effectiveRules =
        effectiveRules.updatedBy(
            new WeightsReading(PaperExperiment.RULES, Map.of("dmesg", 9L, "warn", 10L), ""));
    effectiveRules =
        effectiveRules.updatedBy(new WeightsReading(PaperExperiment.RULES, null, "down"));
    assertThat(effectiveRules.setWeights())
        .isEqualTo(Map.of("message", 6L, "dmesg", 9L, "nginx", 3L, "warn", 10L));
    assertThat(effectiveRules.error()).isEqualTo("down");
  }

  private Map<String, Long> weights(WeightsPoller poller) {
    effectiveRules = effectiveRules.updatedBy(poller.poll(0)).updatedBy(poller.poll(0));
    return effectiveRules.setWeights();
  }

  private static String rules(int weight) {
    return "types:\n  - { name: café, logger: a, weight: " + weight + " }\n";
  }
}

package dev.logcensus.fleet.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.fleet.Samples;
import dev.logcensus.fleet.storm.FleetTopology;
import dev.logcensus.fleet.weights.WeightsPoller;
import dev.logcensus.internal.records.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static final String SECRET = "hun\"t$1er\\2";

  @TempDir Path folder;

  @Test
  void theExampleMakesATopology() {
    Settings settings = Settings.read(Path.of("../config/fleet.properties"));
    assertThat(settings.pathsOf(Field.SERVICE))
        .containsExactly("kubernetes.labels.app", "service.name");
    assertThat(WeightsPoller.rulesToSubmit(settings)).contains("payments");
    assertThat(FleetTopology.of(settings).get_bolts()).hasSize(2);
  }

  @Test
  void aFileFromWindowsReadsTheSame() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("f"),
            "\uFEFFname = prod \r\nkafka.bootstrap.servers=k:1\r\nworkers: 3\t\r\n");
    assertThat(Settings.read(file).resultsTopic()).isEqualTo("prod-results");
    assertThat(Settings.read(file).workers()).isEqualTo(3);
  }

  @Test
  void secretsReachTheClientsAndNotNimbus() throws IOException {
    String reference =
        "${file:" + Files.writeString(folder.resolve("secret"), SECRET + "\r\n") + "}";
    Settings settings =
        Samples.settings(
            "weights.password=" + reference,
            "kafka.ssl.key.password=" + reference,
            "kafka.client.rack=${env:PATH}",
            "kafka.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"u\" password=\""
                + reference
                + "\";");
    assertThat(settings.database("password")).isEqualTo(SECRET);
    assertThat(settings.kafka())
        .containsEntry("ssl.key.password", SECRET)
        .containsEntry("client.rack", System.getenv("PATH"));
    Password jaas = new Password((String) settings.kafka().get("sasl.jaas.config"));
    assertThat(
            JaasContext.loadClientContext(Map.of("sasl.jaas.config", jaas))
                .configurationEntries()
                .get(0)
                .getOptions()
                .get("password"))
        .isEqualTo(SECRET);

    String submitted =
        new String(Utils.thriftSerialize(FleetTopology.of(settings)), UTF_8)
            + FleetTopology.config(settings);
    assertThat(submitted).contains(reference).doesNotContain("hun\"t", "hun\\\"t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "weights.password=hunter2",
        "kafka.ssl.keystore.password=hunter2",
        "kafka.ssl.keystore.key=hunter2",
        "kafka.sasl.jaas.config=M required password = \"hunter2\";",
        "kafka.sasl.jaas.config=M required clientSecret='hunter2';",
        "weights.url=jdbc:mysql://db/x?user=u&password=hunter2",
        "weights.url=jdbc:mysql://u:hunter2@db/x"
      })
  void aWrittenSecretIsRefusedAndNotRepeated(String line) {
    assertThatThrownBy(() -> Samples.settings(line))
        .hasMessageContaining("${env:NAME}")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "worker=2,workers",
    "workers=0,whole number",
    "name=a b,name may",
    "weights.table=t;x,weights.table",
    "weights.url=mysql://x,jdbc:mariadb:",
    "kafka.bootstrap.servers=,missing"
  })
  void aMistakeIsNamed(String line, String hint) {
    assertThatThrownBy(() -> Samples.settings(line))
        .isInstanceOf(InvalidSettingsException.class)
        .hasMessageContaining(hint);
  }
}

package dev.logcensus.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessIdentityTest {
  @ParameterizedTest
  @CsvSource({
    "/opt/shop-api-1.4.2-SNAPSHOT.jar --password=sesame, shop-api",
    "C:\\apps\\shop_v2.war, shop",
    "log4j2-shop.jar, log4j2-shop",
    "com.shop.Main2 8080, com.shop.Main2"
  })
  void theServiceIsTheSameInEveryRelease(String command, String service) {
    assertThat(ProcessIdentity.program(command, "lib/a.jar")).isEqualTo(service);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"C:\\Program Files\\Shop\\shop-1.2.jar", "/opt/my apps.jar files/shop.jar"})
  void aJarIsNamedWholeWhateverSpacesItsPathHas(String jar) {
    assertThat(ProcessIdentity.program(jar, jar)).isEqualTo("shop");
    assertThat(ProcessIdentity.program(jar + " --plugin other.jar", jar)).isEqualTo("shop");
  }

  @Test
  void withoutAVariableTheKernelNamesTheHost(@TempDir Path folder) throws IOException {
    Path kernel = Files.writeString(folder.resolve("hostname"), "web-7\n");
    assertThat(ProcessIdentity.host(Map.of(), kernel)).isEqualTo("web-7");
    assertThat(ProcessIdentity.host(Map.of("HOSTNAME", ""), kernel)).isEqualTo("web-7");
    assertThat(ProcessIdentity.host(Map.of("HOSTNAME", "pod-1"), kernel)).isEqualTo("pod-1");
    assertThat(ProcessIdentity.host(Map.of(), folder.resolve("none"))).isEqualTo("localhost");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theKernelsFileIsReadWhole() {
    try (Child uname = Child.start(new ProcessBuilder("uname", "-n"))) {
      assertThat(ProcessIdentity.host(Map.of(), ProcessIdentity.KERNEL_HOST_NAME))
          .isEqualTo(uname.awaitSuccess().strip());
    }
  }
}

package dev.logcensus.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessIdentityTest {
  @ParameterizedTest
  @CsvSource({
    "/opt/shop-api-1.4.2-SNAPSHOT.jar --password=sesame, shop-api",
    "C:\\apps\\shop_v2.war, shop",
    "log4j2-shop.jar, log4j2-shop",
    "com.shop.Main2 8080, com.shop.Main2"
  })
  void theServiceIsTheSameInEveryRelease(String command, String service) {
    assertThat(ProcessIdentity.program(command)).isEqualTo(service);
  }
}

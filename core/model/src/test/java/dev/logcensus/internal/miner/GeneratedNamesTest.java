package dev.logcensus.internal.miner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedNamesTest {
  @ParameterizedTest
  @CsvSource({
    "shop.Cart$$Lambda$12/0x0000000800c01a00, shop.Cart$$Lambda<*>",
    "shop.Cart$$Lambda/0x00007f01, shop.Cart$$Lambda<*>",
    "jdk.proxy2.$Proxy12, jdk.proxy<*>.$Proxy<*>",
    "shop.Cart$$EnhancerBySpringCGLIB$$abcdef, shop.Cart$$EnhancerBySpringCGLIB$$<*>",
    "shop.Cart$ByteBuddy$QwErTyUi, shop.Cart$ByteBuddy$<*>",
    "shop.Cart$HibernateProxy$aBcDeFgH, shop.Cart$HibernateProxy$<*>",
    "shop.Cart$MockitoMock$xYz$auxiliary$k, shop.Cart$MockitoMock$<*>",
    "job.abcdefab-abcd-4bcd-abcd-abcdefabcdef.step, job.<*>.step",
    "session.9f3a01c25b, session.<*>",
    "shop.audit.ann.lee@example.com, shop.audit.<*>",
    "peer/10.0.0.17:8080, peer/<*>",
    "peer/fe80::ab:1, peer/<*>",
    "job.17, job.<*>",
    "Worker-3, Worker-<*>",
    "tenant20260303.Cart, tenant<*>.Cart"
  })
  void takesOutGeneratedParts(String raw, String name) {
    assertThat(GeneratedNames.logger(raw)).isEqualTo(name);
    assertThat(GeneratedNames.className(raw)).isEqualTo(name);
    assertThat(GeneratedNames.logger(name)).isSameAs(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.apache.logging.log4j2.Http11Processor",
        "S3Client",
        "HttpServer2",
        "Rfc5424Layout",
        "X509",
        "Ed25519Signer",
        "api.v2.Facade",
        "Outer$1",
        "sshd(pam_unix)",
        "1"
      })
  void leavesRealNamesAlone(String name) {
    assertThat(GeneratedNames.logger(name)).isSameAs(name);
  }

  @Test
  void theEmptyLoggerIsTheRoot() {
    assertThat(GeneratedNames.logger("")).isEqualTo("ROOT");
  }

  @Test
  void cutsOnACodePoint() {
    assertThat(GeneratedNames.logger("x".repeat(255) + "\uD83D\uDE00")).isEqualTo("x".repeat(255));
  }

  @Test
  void anyNameComesOutShort() {
    SplittableRandom random = new SplittableRandom(6);
    String alphabet = "ab0x19$@.-:<*>\uD83D";
    for (int i = 0; i < 3000; i++) {
      StringBuilder raw = new StringBuilder();
      random
          .ints(random.nextInt(i % 10 == 0 ? 1200 : 20), 0, alphabet.length())
          .forEach(index -> raw.append(alphabet.charAt(index)));
      assertThat(GeneratedNames.className(raw.toString())).hasSizeLessThanOrEqualTo(256);
    }
  }
}

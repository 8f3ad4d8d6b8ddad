package dev.logcensus.agent.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentTest {
  @ParameterizedTest
  @ValueSource(strings = {"1.8", "9", "10"})
  void anOldJvmGetsOneLine(String java) {
    String cause =
        "it needs Java 11 or later, and this is Java "
            + java
            + ". Rank the log file instead: logcensus top app.log --classpath app.jar";
    String actual = System.setProperty("java.specification.version", java);
    try {
      assertThat(errorsOf(() -> Agent.premain(null, null)).lines())
          .containsExactly("logcensus is not counting: " + cause);
    } finally {
      System.setProperty("java.specification.version", actual);
    }
    assertThat(System.clearProperty("logcensus.agent")).isEqualTo("failed: " + cause);
  }

  @Test
  void aWarningIsOneLineWithNoEscapes() {
    assertThat(errorsOf(() -> Agent.warn("a\r\nb\u001b[2J")).lines())
        .containsExactly("logcensus a b [2J");
  }

  private static String errorsOf(Runnable action) {
    PrintStream before = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      action.run();
    } finally {
      System.setErr(before);
    }
    return printed.toString(UTF_8);
  }
}

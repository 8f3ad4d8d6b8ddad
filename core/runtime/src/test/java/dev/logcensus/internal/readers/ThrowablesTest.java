package dev.logcensus.internal.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ThrowablesTest {
  private static final class Endless extends Exception {
    @Override
    public synchronized Throwable getCause() {
      return new Endless();
    }
  }

  @Test
  void sizesCausesSuppressedAndCyclesAsTheJdkPrintsThem() {
    Exception cause = new IOException("Größe");
    Exception thrown = new IllegalStateException(null, cause);
    thrown.addSuppressed(new IOException("close failed"));
    cause.initCause(thrown);
    StringWriter printed = new StringWriter();
    thrown.printStackTrace(new PrintWriter(printed));
    long bytes = printed.toString().getBytes(UTF_8).length;
    assertThat(Throwables.traceBytes(thrown)).isCloseTo(bytes, withinPercentage(2));
  }

  @Test
  void anEndlessChainEnds() {
    assertThat(Throwables.traceBytes(new Endless())).isPositive();
  }
}

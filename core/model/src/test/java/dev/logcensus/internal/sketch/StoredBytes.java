package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Checks that every stored summary must pass. */
final class StoredBytes {
  interface Reader<T> {
    T read(WireInput in) throws WireFormatException;
  }

  private StoredBytes() {}

  static byte[] of(Consumer<WireOutput> writer) {
    var out = new WireOutput();
    writer.accept(out);
    return out.toByteArray();
  }

  static <T> T reread(Consumer<WireOutput> writer, Reader<T> reader) throws WireFormatException {
    var in = new WireInput(of(writer));
    T copy = reader.read(in);
    assertThat(in.isAtEnd()).isTrue();
    return copy;
  }

  static void assertRefused(Reader<?> reader, String cause, Consumer<WireOutput> writer) {
    assertThatThrownBy(() -> reread(writer, reader))
        .isInstanceOf(WireFormatException.class)
        .hasMessageContaining(cause);
  }

  /** Cut bytes are refused. Changed bytes are refused, or give a summary that can be used. */
  static <T> void assertSurvivesDamage(
      byte[] bytes, int trials, Reader<T> reader, Consumer<T> use) {
    var random = new SplittableRandom(bytes.length);
    int refused = 0;
    for (int trial = 0; trial < trials; trial++) {
      byte[] cut = Arrays.copyOf(bytes, random.nextInt(bytes.length));
      assertThatThrownBy(() -> reader.read(new WireInput(cut)))
          .isInstanceOf(WireFormatException.class);
      byte[] changed = bytes.clone();
      changed[trial % Math.min(bytes.length, 12)] = (byte) random.nextInt();
      changed[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        use.accept(reader.read(new WireInput(changed)));
      } catch (WireFormatException e) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }
}

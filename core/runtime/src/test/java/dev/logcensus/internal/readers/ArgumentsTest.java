package dev.logcensus.internal.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.text.TextSize;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.MessageFormatter;

class ArgumentsTest {
  @Test
  void plainArgumentsAreSizedAsTheyAreFormatted() {
    SplittableRandom random = new SplittableRandom(2);
    for (int i = 0; i < 2000; i++) {
      Object[] arguments = {
        random.nextLong() >> random.nextInt(64),
        random.nextInt(),
        "aé注😀".repeat(random.nextInt(900)),
        null,
        random.nextBoolean(),
        random.nextDouble(),
        new UUID(i, i)
      };
      String format = "Größe" + " {}".repeat(arguments.length);

      assertThat(TextSize.utf8(format) + Arguments.addedBytes(arguments))
          .isEqualTo(
              MessageFormatter.arrayFormat(format, arguments).getMessage().getBytes(UTF_8).length);
    }
  }

  @Test
  void anObjectOfTheApplicationIsNeverTurnedIntoText() {
    Object[] arguments = {
      "four",
      new Object() {
        @Override
        public String toString() {
          throw new AssertionError();
        }
      }
    };

    assertThat(Arguments.addedBytes(arguments)).isEqualTo(Arguments.NEEDS_FORMATTING);
    assertThat(Arguments.addedBytesOfPlain(arguments)).isEqualTo(2);
  }
}

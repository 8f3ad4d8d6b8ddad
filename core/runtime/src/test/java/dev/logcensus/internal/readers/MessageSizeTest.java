package dev.logcensus.internal.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.MessageFormatter;

class MessageSizeTest {
  private static final List<String> PIECES = List.of("{}", "{}", "{", "}", "\\", "a ", "é", "😀");
  private static final Object[] VALUES = {
    null, "", "注文", "{}", 0, -7, Integer.MAX_VALUE, Long.MIN_VALUE, true, 1.5, new int[2]
  };

  @Test
  void agreesWithSlf4jOrAsksForFormatting() {
    SplittableRandom random = new SplittableRandom(7);
    int sized = 0;
    for (int trial = 0; trial < 5000; trial++) {
      String format =
          random.ints(6, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
      Object[] arguments =
          Stream.generate(() -> VALUES[random.nextInt(VALUES.length)])
              .limit(random.nextInt(4))
              .toArray();
      long bytes = MessageSize.withBraces(format, arguments);
      if (bytes != MessageSize.NEEDS_FORMATTING) {
        sized++;
        String message = MessageFormatter.arrayFormat(format, arguments).getMessage();
        assertThat(bytes).as(format).isEqualTo(message.getBytes(UTF_8).length);
      }
    }
    assertThat(sized).isGreaterThan(2500);
  }
}

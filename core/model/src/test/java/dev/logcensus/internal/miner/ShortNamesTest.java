package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TestMiner.templatesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShortNamesTest {
  @ParameterizedTest
  @CsvSource({
    "Upload to S3 failed, Upload to EC2 failed",
    "S3 is down, EC2 is down",
    "Cannot reach S3., Cannot reach DB2.",
    "Wrong MD5: file is corrupt, Wrong SHA1: file is corrupt"
  })
  void namesKeepStatementsApart(String one, String other) {
    assertThat(templatesOf(List.of(one, other))).containsExactlyInAnyOrder(one, other);
  }

  @ParameterizedTest
  @CsvSource({"A1, B7", "DB1, DB2", "EC2, EC22", "S3, 17"})
  void twoOfASeriesAreValues(String one, String other) {
    assertThat(templatesOf(List.of("Lost " + one, "Lost " + other))).containsExactly("Lost <*>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@",
        "Seat @",
        "Move @ to @",
        "@ beats @ and @",
        "Seats @, @ and @ taken",
        "Row 7 @ @ 8",
        "seat=@ gate: @",
        "Gate @ - @ (@)"
      })
  void codesOfThatShapeStillMakeOneRow(String form) {
    SplittableRandom random = new SplittableRandom(1);
    for (int highest : new int[] {9, 30}) {
      List<String> messages = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        String message = form;
        while (message.contains("@")) {
          message =
              message.replaceFirst(
                  "@", TestMiner.name(random, 'A', 'H', 1, 2) + random.nextInt(highest));
        }
        messages.add(message);
      }
      assertThat(templatesOf(messages))
          .containsExactly(TestMiner.templateOf(form.replace("@", "17")));
    }
  }
}

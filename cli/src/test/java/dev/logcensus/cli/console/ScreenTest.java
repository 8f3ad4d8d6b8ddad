package dev.logcensus.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ScreenTest {
  @Test
  void aPipeGetsNoColourAndNoLimitButThatOfColumns() {
    assertThat(Screen.of("", Map.of("TERM", "xterm", "CLICOLOR", "1"))).isEqualTo(Screen.PLAIN);
    assertThat(Screen.of("", Map.of("COLUMNS", "90")).columns()).isEqualTo(90);
  }

  @Test
  void aTerminalGetsColourUnlessAskedNotTo() {
    assertThat(Screen.of("40 120", Map.of())).isEqualTo(new Screen(120, 40, true, true));
    assertThat(Screen.of("40 120", Map.of("NO_COLOR", "1")))
        .isEqualTo(new Screen(120, 40, true, false));
    assertThat(Screen.of("0 0", Map.of("TERM", "dumb")))
        .isEqualTo(new Screen(80, 24, false, false));
  }
}

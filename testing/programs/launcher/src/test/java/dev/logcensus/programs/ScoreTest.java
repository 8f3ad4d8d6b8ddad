package dev.logcensus.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.programs.Score.ReportedRow;
import dev.logcensus.programs.Score.RowGroup;
import dev.logcensus.programs.truth.RecordedEvent;
import dev.logcensus.programs.truth.RecordedEvent.Frame;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScoreTest {
  /** Two events from line 1, and two from line 2. */
  private static final List<RecordedEvent> EVENTS =
      Stream.of(1, 1, 2, 2).map(ScoreTest::event).toList();

  @Test
  void sitesMayShareATemplateButNotATextRow() {
    assertThat(score(row("a", 2, 1), row("b", 2, 2)).whole()).isEqualTo(2);
    assertThat(score(row("a", 4, 1, 2)).whole()).isEqualTo(2);
    assertThat(score(row("<*>", 4, 1, 2)).whole()).isZero();
  }

  @Test
  void aSiteThatSamplingMissedCountsOnlyIfItsTextAndEventsFitTheRow() {
    assertThat(score(row("te<*>", 4, 1)).whole()).isEqualTo(2);
    assertThat(score(row("te<*>", 3, 1)).whole()).isZero();
    assertThat(score(row("other <*>", 4, 1)).whole()).isZero();
  }

  @Test
  void aSplitStatementAndARowWithAnothersEventsAreWrong() {
    assertThat(score(row("a", 1, 1), row("b", 1, 1), row("c", 2, 2)).whole()).isEqualTo(1);
    assertThat(score(row("a", 3, 1), row("b", 1, 2)).whole()).isZero();
  }

  @Test
  void aRowMustNameALineThatLogged() {
    assertThat(score(row("a", 2, 1), row("b", 2, 9)).located()).isEqualTo(1);
  }

  private static Score score(ReportedRow... rows) {
    return Score.of(EVENTS, List.of(rows), event -> true, UnaryOperator.identity());
  }

  private static ReportedRow row(String template, long events, Integer... lines) {
    List<String> sources =
        Stream.of(lines).map(line -> TrueSites.name("a.Cart.add(Cart.java:" + line + ")")).toList();
    return new ReportedRow(
        new RowGroup("cart", "INFO", null), template, template.equals("<*>"), events, sources);
  }

  private static RecordedEvent event(int line) {
    List<Frame> stack =
        List.of(
            new Frame("org.slf4j.Logger", "info", "()V", 5, 0),
            new Frame("a.Cart", "add", "()V", line, 0));
    return new RecordedEvent("cart", "INFO", "text", List.of(), false, "text", null, stack);
  }
}

package dev.logcensus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Window;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiResultsTest {
  private static final String REPORT =
      """
      {"events":12,"bytes":900,"weight":1200,"from":"2027-03-01T09:00:00Z","to":"2027-03-01T09:01:00Z",
       "statements":[{"id":"6f91db3300000001","origin":"code","logger":"shop","level":"ERROR","type":"error",
        "template":"Lost <*>","exception":"java.io.IOException","events":11,"bytes":800,"weight":1100,"error":2,
        "source":"a.B.c(B.java:4)","sources":[{"at":"a.B.c(B.java:4)","share":1.0}],"suppressed":5,"new":true,
        "causes":[{"exception":"java.net.SocketException","at":null,"events":9}],
        "variants":[{"template":"Lost order <*>","share":0.5}],"addedLater":1,
        "surge":{"rate":8.0,"baseline":2.0,"factor":4.0,"onset":"2027-03-01T09:00:50Z"}}]}
      """;

  @Test
  void eachMethodGivesItsFieldOfTheReport() {
    Ranking ranking = new Ranking(REPORT, "table");
    assertThat(List.of(ranking.events(), ranking.bytes(), ranking.weight()))
        .containsExactly(12L, 900L, 1200L);
    assertThat(Duration.between(ranking.from(), ranking.to())).hasMinutes(1);

    RankedStatement row = ranking.rows().get(0);
    assertThat(row)
        .hasToString(
            "ERROR shop Lost <*> [java.io.IOException]: 11 events, 800 bytes, weight 1100");
    assertThat(row.statement().origin()).isEqualTo(TemplateOrigin.CODE);
    assertThat(List.of(row.error(), row.suppressed())).containsExactly(2L, 5L);
    assertThat(row.isNew()).isTrue();
    assertThat(row.source()).contains(row.sources().get(0).location());
    assertThat(row.causes()).singleElement().hasToString("java.net.SocketException");
    assertThat(row.variants().get(0).share()).isEqualTo(0.5);
    assertThat(row.rate().orElseThrow()).hasToString("8.0/s, usually 2.0/s");
    assertThat(row.rate().orElseThrow().surgingSince()).contains(ranking.to().minusSeconds(10));
    assertThatThrownBy(() -> ranking.rows().clear())
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void theApisConstantsAreThoseOfTheCensus() {
    assertThat(Stream.of(Statement.Origin.values()).map(Statement.Origin::label))
        .hasSameElementsAs(
            Stream.of(TemplateOrigin.values())
                .map(it -> it.name().toLowerCase(Locale.ROOT))
                .toList());
    assertThat(Stream.of(LogLevel.values()).map(it -> Level.valueOf(it.name())))
        .containsExactlyElementsOf(Level.ALL);
    assertThat(Stream.of(TimeWindow.values()).map(it -> Window.parse(it.label())))
        .containsExactlyElementsOf(Window.EACH);
    assertThat(RankBy.values()).allMatch(it -> Order.parse(it.label()).name().equals(it.name()));
  }
}

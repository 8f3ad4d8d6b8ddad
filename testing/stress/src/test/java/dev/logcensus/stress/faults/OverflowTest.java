package dev.logcensus.stress.faults;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.testkit.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class OverflowTest {
  @Test
  void countsStopAtTheLargestLongAndBoundsStayTrue() throws WireFormatException {
    for (int seed = 0; seed < 30; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int least = seed;
      Map<String, Figures> truth = new HashMap<>();
      TemplateMiner deriver = new TemplateMiner();
      Summary sum = new Summary();
      for (int piece = 0; piece < 5; piece++) {
        Summary summary = new Summary(0.1);
        for (int i = 0; i < 80; i++) {
          String word = Words.of(random.nextInt(60));
          Figures huge = Figures.of(measure -> Long.MAX_VALUE >> random.nextInt(least, 40));
          if (i % 2 == 0) {
            truth.merge(word, huge, Figures::plus);
            summary.add(Statement.literal("a", INFO, word, null), "other", huge);
          } else {
            summary.add(
                deriver.derive("a", INFO, null, "Hello to " + word + " too"), "other", huge);
          }
        }
        sum.add(summary);
        sum.fold(deriver.learned());
      }
      check(
          SnapshotCodec.decode(SnapshotCodec.encode(new Snapshot(List.of(), sum))).summary(),
          truth);
    }
  }

  private static void check(Summary sum, Map<String, Figures> truth) {
    Map<String, Row> rows = new HashMap<>();
    sum.rows().forEach(row -> rows.put(row.statement().template(), row));
    truth.forEach(
        (word, figures) -> {
          Row row = rows.get(word);
          Figures least = row == null ? Figures.ZERO : row.counted();
          Figures most = row == null ? sum.unlistedAtMost("a", INFO) : row.upper();
          assertThat(least.minus(figures)).isEqualTo(Figures.ZERO);
          assertThat(figures.minus(most)).isEqualTo(Figures.ZERO);
          assertThat(figures.minus(sum.totals().sum())).isEqualTo(Figures.ZERO);
        });
  }
}

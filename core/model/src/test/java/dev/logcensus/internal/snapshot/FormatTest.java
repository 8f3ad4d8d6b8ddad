package dev.logcensus.internal.snapshot;

import static dev.logcensus.internal.snapshot.Snapshots.START;
import static dev.logcensus.internal.snapshot.Specimen.BUSY;
import static dev.logcensus.internal.snapshot.Specimen.FAILED;
import static dev.logcensus.internal.snapshot.Specimen.LEARNED;
import static dev.logcensus.internal.snapshot.Specimen.MANY;
import static dev.logcensus.internal.snapshot.Specimen.WITHHELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.DestinationBytes;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Outputs;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Share;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.SummaryCodec;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.internal.wire.WireFormatException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FormatTest {
  private static final int HEADER_BYTES = 20;

  @Test
  void aFileOfVersion1StillSaysWhatItSaid() throws IOException {
    Snapshot snapshot = Snapshots.ofFormat(1);
    Summary summary = snapshot.summary();

    assertThat(snapshot.parts()).isEqualTo(Specimen.create(MANY).parts());
    assertThat(summary.totals().sum()).isEqualTo(new Figures(59_325, 1_041_486, 209_250));
    assertThat(summary.totals().of("warn")).isEqualTo(new Figures(25, 486, 250));
    assertThat(summary.ignored()).isEqualTo(11);
    assertThat(summary.shed()).isEqualTo(new Figures(4, 80, 40));
    assertThat(summary.rows())
        .filteredOn(row -> !row.statement().template().startsWith("Rare"))
        .extracting(Row::statement, Row::type, Row::counted, Row::error)
        .containsExactlyInAnyOrder(
            tuple(BUSY, "other", new Figures(50_000, 900_000, 50_000), Figures.ZERO),
            tuple(FAILED, "payments", new Figures(300, 60_000, 150_000), Figures.ZERO),
            tuple(LEARNED, "warn", new Figures(20, 400, 200), new Figures(4, 80, 40)),
            tuple(WITHHELD, "warn", new Figures(1, 6, 10), new Figures(4, 80, 40)));
    assertThat(IntStream.range(0, MANY).mapToObj(Specimen::rare))
        .allMatch(summary::mightHaveCounted);
    assertThat(summary.mightHaveCounted(Specimen.rare(MANY))).isFalse();
    assertThat(summary.currentId(Specimen.FOLDED.id())).isEqualTo(LEARNED.id());
    assertThat(new Absences(summary).falsePositiveRate()).isPositive();
    assertThat(
            List.of(
                summary.distinctStatements(),
                new Absences(summary).eventsAtMost(Specimen.rare(0).id()),
                summary.unlistedAtMost("shop", BUSY.level()).events(),
                summary.contexts().distinct(FAILED).get("users").count(),
                summary.contexts().distinct("payments").get("tenants").count()))
        .containsExactly(8822L, 5L, 1285L, 302L, 3L);
    assertThat(summary.firsts().list())
        .containsExactly(
            new First(FAILED, "payments", START + 5, true), new First(BUSY, "other", START, false));
    assertThat(summary.contexts().breakdowns(FAILED).get("region").values())
        .containsExactly(new Breakdown.Value("eu", 200, 0), new Breakdown.Value("us", 100, 0));
    assertThat(summary.surges().of(FAILED.id())).contains(new Surge(5, 0.25, 20, START + 9));
    assertThat(summary.requests().transactions())
        .satisfiesExactly(
            both -> assertThat(both).containsExactlyInAnyOrder(BUSY.id(), FAILED.id()),
            one -> assertThat(one).containsExactly(BUSY.id()));
  }

  @Test
  void aFileOfVersion2StillSaysWhatItSaid() throws IOException {
    Summary summary = Snapshots.ofFormat(2).summary();

    assertThat(summary.totals().sum()).isEqualTo(new Figures(59_403, 1_042_786, 210_750));
    assertThat(summary.bytesMeaning()).isEqualTo(BytesMeaning.WRITTEN);
    assertThat(summary.hasFormat1Rows()).isFalse();
    assertThat(summary.outputs().total()).isEqualTo(Output.NONE);
    assertThat(summary.statements()).contains(BUSY, LEARNED, Specimen.CODE, Specimen.TEXT);
    assertThat(summary.sources().of(Specimen.CODE))
        .extracting(share -> share.item() + " " + share.share())
        .containsExactly(
            "com.shop.Cart.add(Cart.java:42) 0.75", "com.shop.Cart.merge(Unknown Source) 0.25");
    assertThat(summary.causes().of(FAILED))
        .containsExactly(
            new CauseCount(Specimen.RESET, 299),
            new CauseCount(Cause.of("java.lang.NullPointerException", null), 1));
    assertThat(summary.variants().of(Specimen.TEXT)).containsExactly(new Share<>("select <*>", 1));
    assertThat(summary.suppressions().of(Specimen.CODE)).isEqualTo(new Suppressed(60, 0, 3000));
    assertThat(summary.suppressions().total()).isEqualTo(new Suppressed(60, 0, 3000));
    assertThat(summary.suppressions().isLimited(Specimen.CODE)).isFalse();
    assertThat(summary.contexts().breakdowns(FAILED)).containsKey("region");
    assertThat(summary.surges().of(FAILED.id())).contains(new Surge(5, 0.25, 20, START + 9));
  }

  @Test
  void destinationsAndTracesAreStoredAndAddUp() throws IOException {
    Summary summary = new Summary(0.01);
    summary.add(FAILED, "payments", new Figures(3, 200, 500));
    summary.outputs().add(FAILED, new Output(150, -1, Map.of("otlp", 200L, "FILE", 90L)));
    summary.outputs().markEstimated("otlp");
    summary.suppressions().add(FAILED, new Suppressed(1, 2, 900));
    Merger merger = new Merger();
    merger.add(Snapshots.ofFormat(2));
    for (int run : List.of(8, 9)) {
      merger.add(SnapshotCodec.decode(SnapshotCodec.encode(Snapshots.of(run, 0, 1, summary))));
    }

    assertThat(merger.snapshot().summary().suppressions().of(FAILED))
        .isEqualTo(new Suppressed(2, 4, 1800));
    Outputs outputs = merger.snapshot().summary().outputs();
    assertThat(outputs.of(FAILED))
        .isEqualTo(new Output(300, -2, Map.of("otlp", 400L, "FILE", 180L)));
    assertThat(outputs.destinationsOf(outputs.total()))
        .containsExactly(
            new DestinationBytes("otlp", 400, false), new DestinationBytes("FILE", 180, true));
  }

  @Test
  void version1MergesWithVersion2AndTheSumKnowsWhatItHolds() throws IOException {
    Snapshot old = Snapshots.ofFormat(1);
    Summary today = new Summary(0.01);
    today.add(FAILED, "payments", new Figures(1, 200, 500));
    today.causes().add(FAILED, Specimen.RESET, 1);
    Merger merger = new Merger();
    merger.add(old);
    assertThat(merger.snapshot().summary().bytesMeaning()).isEqualTo(BytesMeaning.MESSAGE);

    merger.add(Snapshots.of(9, 0, 1, today));
    Summary sum = SnapshotCodec.decode(SnapshotCodec.encode(merger.snapshot())).summary();

    assertThat(sum.totals().sum())
        .isEqualTo(old.summary().totals().sum().plus(new Figures(1, 200, 500)));
    assertThat(sum.bytesMeaning()).isEqualTo(BytesMeaning.MIXED);
    assertThat(sum.hasFormat1Rows()).isTrue();
    Cause other = Cause.of("java.io.EOFException", Specimen.ADD);
    assertThat(new BaselineMatcher(today).neverSaw(FAILED, other)).isTrue();
    assertThat(new BaselineMatcher(sum).neverSaw(FAILED, other)).isFalse();
  }

  @Test
  void anUnknownSectionIsSkippedAndARepeatedOneRefused() throws IOException {
    Snapshot specimen = Specimen.detailed(30);
    byte[] known = summaryOf(specimen);
    byte[] more =
        ByteBuffer.allocate(known.length + 5)
            .put((byte) (known[0] + 1))
            .put(new byte[] {99, 3, 7, 7, 7})
            .put(known, 1, known.length - 1)
            .array();

    assertThat(summaryOf(SnapshotCodec.decode(SnapshotCodec.frame(partsOf(specimen), more))))
        .isEqualTo(known);

    byte[] twice = {2, 99, 0, 99, 0};
    assertRefused(
        SnapshotCodec.frame(partsOf(specimen), twice), "corrupt: section 99 is stored twice");
  }

  @Test
  void whatIsWrittenTodayReadsBackAsItWas() throws IOException {
    byte[] file = SnapshotCodec.encode(Specimen.detailed(MANY));
    assertThat(SnapshotCodec.encode(SnapshotCodec.decode(file))).isEqualTo(file);
  }

  @Test
  void aFileCutAtAnyLengthIsCalledTruncated() {
    byte[] file = SnapshotCodec.encode(Specimen.detailed(30));
    for (int length = 0; length < file.length; length++) {
      assertRefused(Arrays.copyOf(file, length), "truncated");
    }
  }

  @Test
  void aSectionCutAtAnyLengthBehindAValidChecksumIsCalledCorrupt() {
    Snapshot specimen = Specimen.detailed(30);
    byte[] parts = partsOf(specimen);
    byte[] summary = summaryOf(specimen);
    for (int length = 0; length < parts.length; length++) {
      assertRefused(SnapshotCodec.frame(Arrays.copyOf(parts, length), summary), "corrupt: ");
    }
    for (int length = 0; length < summary.length; length++) {
      assertRefused(SnapshotCodec.frame(parts, Arrays.copyOf(summary, length)), "corrupt: ");
    }
  }

  @Test
  void damageBehindAValidChecksumIsRefusedClearlyOrHarmsNoReader() {
    Snapshot specimen = Specimen.detailed(30);
    Random random = new Random(7);
    int refused = 0;
    int rounds = Integer.getInteger("corrupt.rounds", 400);
    byte[] parts = partsOf(specimen);
    byte[] summary = summaryOf(specimen);
    for (int round = 0; round < rounds; round++) {
      try {
        use(
            SnapshotCodec.decode(
                round % 8 == 0
                    ? SnapshotCodec.frame(damage(parts, random), summary)
                    : SnapshotCodec.frame(parts, damage(summary, random))),
            specimen);
      } catch (WireFormatException e) {
        assertThat(e.getMessage()).startsWith("corrupt: ").doesNotContain("null");
        refused++;
      }
    }
    assertThat(refused).isBetween(rounds / 10, rounds - rounds / 10);
  }

  @Test
  void aSmallFileThatInflatesPastTheLimitIsRefused() {
    byte[] bomb = SnapshotCodec.frame(new byte[1], new byte[SnapshotCodec.MAX_BYTES + 1]);
    assertRefused(bomb, "corrupt: its content is over the limit");
  }

  private static void use(Snapshot snapshot, Snapshot other) {
    Merger merger = new Merger();
    merger.add(snapshot);
    merger.add(Snapshots.pieces(5, 0, 1));
    Report report = Report.of("all", merger.snapshot(), Query.top(Order.SURGE, 50));
    ReportText.table(report);
    ReportJson.of(report);
    new BaselineMatcher(snapshot.summary()).neverSaw(other.summary().statements());
    new BaselineMatcher(other.summary()).neverSaw(snapshot.summary().statements());
  }

  /** Changes one byte, or makes it the largest number there is. */
  private static byte[] damage(byte[] bytes, Random random) {
    int at = random.nextInt(bytes.length);
    if (random.nextBoolean()) {
      byte[] changed = bytes.clone();
      changed[at] = (byte) random.nextInt();
      return changed;
    }
    return ByteBuffer.allocate(bytes.length + 8)
        .put(bytes, 0, at)
        .putLong(-1)
        .put((byte) 0x7f)
        .put(bytes, at + 1, bytes.length - at - 1)
        .array();
  }

  private static byte[] partsOf(Snapshot snapshot) {
    byte[] file = SnapshotCodec.encode(snapshot);
    return Arrays.copyOfRange(file, HEADER_BYTES, HEADER_BYTES + ByteBuffer.wrap(file).getInt(12));
  }

  private static byte[] summaryOf(Snapshot snapshot) {
    return SummaryCodec.encode(snapshot.summary(), true);
  }

  private static void assertRefused(byte[] file, String cause) {
    assertThatThrownBy(() -> SnapshotCodec.decode(file))
        .isInstanceOf(WireFormatException.class)
        .hasMessageStartingWith(cause);
  }
}

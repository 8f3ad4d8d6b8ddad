package dev.logcensus.fleet.merge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.batch.BatchSummarizer;
import dev.logcensus.fleet.batch.BatchSummary;
import dev.logcensus.fleet.batch.DeadLetter;
import dev.logcensus.fleet.batch.OffsetRange;
import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.demo.PaperExperiment;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.metrics.Metric;
import dev.logcensus.internal.metrics.Series;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetStateTest {
  private static final long DAY = Duration.ofDays(1).toMillis();

  private final Samples.Clock clock = new Samples.Clock();
  private final Settings settings = Samples.settings("max.services=3");
  private final TopicPartition events = new TopicPartition(settings.eventsTopic(), 0);
  private final TopicPartition summaries = new TopicPartition(settings.summariesTopic(), 0);
  private final BatchSummarizer digester = new BatchSummarizer(settings);
  private final List<ServiceResult> results = new ArrayList<>();
  private final List<DeadLetter> deadLetters = new ArrayList<>();
  private final Faults faults = new Faults();
  private FleetState fleetState = new FleetState(settings, clock, faults);
  private byte[] stored;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void crashesLossesAndRepeatsLeaveThePapersTableExact(long seed) throws IOException {
    Random random = new Random(seed);
    List<byte[]> log = PaperExperiment.records();
    digester.use(new WeightsReading(PaperExperiment.RULES, Map.of(), ""));
    int refused = 0;
    for (int reader = 0; position(events) < log.size(); ) {
      int end = Math.min(log.size(), reader + random.nextInt(300));
      BatchSummary digest = digest(events, reader, log.subList(reader, end));
      reader = end;
      for (int deliveries = List.of(0, 1, 1, 1, 1, 2).get(random.nextInt(6));
          deliveries > 0;
          deliveries--) {
        if (!fleetState.add(digest)) {
          refused++;
          reader = (int) position(events);
        }
      }
      clock.millis += 100;
      switch (random.nextInt(10)) {
        case 0, 1 -> checkpoint();
        case 2 -> crash();
        case 3 -> reader = Math.max(0, reader - random.nextInt(500));
        default -> {}
      }
    }
    checkpoint();
    crash();
    assertThat(refused).isGreaterThan(10);
    for (Snapshot sum :
        List.of(
            fleetState.read(null, Window.ALL), fleetState.read(null, Window.HOUR), published())) {
      assertThat(sum.summary().rows())
          .map(row -> row.counted().weight())
          .containsExactlyInAnyOrder(8100L, 7800L, 4600L, 3000L, 1800L, 900L);
    }
    assertThat(total("web", Window.ALL).events()).isEqualTo(3600);
    assertThat(fleetState.instances(null)).isEqualTo(8);
    assertThat(published().parts().stream().mapToLong(part -> part.total().weight()).sum())
        .isEqualTo(26_200);
  }

  @Test
  void theSumOfManyBatchesStaysWithinEpsilon() throws IOException {
    digester.use(new WeightsReading("epsilon: 0.02\n", Map.of("heavy", 40L), ""));
    Random random = new Random(5);
    Map<String, Long> truth = new HashMap<>();
    for (int batch = 0; batch < 20; batch++) {
      List<byte[]> records = new ArrayList<>();
      for (int i = 0; i < 2000; i++) {
        int item = (int) Math.pow(5000, random.nextDouble());
        boolean heavy = item % 7 == 0;
        truth.merge(Samples.word(item), heavy ? 40L : 1L, Long::sum);
        records.add(
            Samples.json(
                "{'msg':'m','logger':'%s','type':'%s','service':'s%s'}"
                    .formatted(Samples.word(item), heavy ? "heavy" : "unknown", i % 2)));
      }
      add(events, records);
    }
    Summary sum = fleetState.read(null, Window.ALL).summary();
    long weight = truth.values().stream().mapToLong(Long::longValue).sum();
    assertThat(sum.totals().sum().weight()).isEqualTo(weight);
    for (Row row : sum.rows()) {
      assertThat(truth.remove(row.statement().logger()))
          .isBetween(row.counted().weight(), row.upper().weight());
      assertThat(row.error().weight()).isLessThanOrEqualTo(weight / 50);
    }
    assertThat(truth.values()).isNotEmpty().allMatch(unlisted -> unlisted <= weight / 50);
  }

  @Test
  void aFileCountsOnceAcrossARestartAndTakesTheFleetsWeights() throws IOException {
    digester.use(new WeightsReading("", Map.of("warn", 3L), ""));
    ship(Samples.file(1, 0, 5, clock.millis), Samples.file(2, 0, 5, clock.millis));
    checkpoint();
    crash();
    ship(
        Samples.file(1, 0, 5, clock.millis),
        Samples.file(1, 5, 6, clock.millis),
        Samples.file(2, 3, 9, clock.millis));
    checkpoint();
    assertThat(total("shop", Window.MINUTE))
        .isEqualTo(published().summary().totals().sum())
        .isEqualTo(new Figures(110, 2200, 330));
    assertThat(fleetState.count(FleetState.InputProblem.DUPLICATE_SNAPSHOTS)).isEqualTo(1);
    assertThat(deadLetters)
        .singleElement()
        .extracting(DeadLetter::cause)
        .asString()
        .contains("cannot be split");
    assertThat(fleetState.instances("shop")).isEqualTo(2);
  }

  @Test
  void lateDataCountsForAllTimeAndUnderItsOwnTimeButInNoWindow() throws IOException {
    long yesterday = clock.millis - DAY;
    add(
        events,
        List.of(
            Samples.json("{'msg':'a','time':" + yesterday + "}"),
            Samples.json("{'msg':'a','time':" + (clock.millis + DAY) + "}")));
    ship(Samples.file(1, 0, 1, yesterday));
    checkpoint();
    crash();
    assertThat(total(null, Window.ALL).events()).isEqualTo(12);
    assertThat(total(null, Window.HOUR).events()).isEqualTo(1);
    assertThat(fleetState.count(FleetState.InputProblem.LATE_EVENTS)).isEqualTo(11);
    assertThat(published().parts())
        .map(Part::toMillis)
        .containsExactly(yesterday, yesterday, clock.millis);
  }

  @Test
  void malformedRecordsOfBothInputsBecomeDeadLettersAndOddOnesCount() throws IOException {
    String huge = "é.".repeat(100_000);
    add(
        events,
        List.of(
            Samples.json("{"),
            Samples.json(
                "{'msg':'%1$s','logger':'%1$s','service':'%1$s','host':'\\ud800%1$s','error.type':'%1$s'}"
                    .formatted(huge))));
    add(summaries, List.of(Samples.json("{'msg':'wrong topic'}")));
    checkpoint();
    assertThat(published().summary().totals().sum().events()).isEqualTo(1);
    assertThat(deadLetters)
        .map(DeadLetter::cause)
        .satisfiesExactly(
            cause -> assertThat(cause).contains("invalid JSON"),
            cause -> assertThat(cause).contains("not a logcensus snapshot"));
  }

  @Test
  void monthsOfNewRunsAndServicesDoNotGrowTheState() throws IOException {
    Snapshot first = Samples.file(0, 0, 1, clock.millis);
    int sizeAfterForty = 0;
    for (int day = 0; day < 120; day++, clock.millis += DAY) {
      ship(Samples.file(day, 0, 1, clock.millis));
      add(events, List.of(Samples.json("{'msg':'a','logger':'l','service':'s" + day + "'}")));
      checkpoint();
      assertThat(fleetState.services()).hasSizeLessThanOrEqualTo(4);
      sizeAfterForty = day == 40 ? stored.length : sizeAfterForty;
    }
    assertThat(stored.length).isLessThan(sizeAfterForty * 11 / 10);
    crash();
    ship(first);
    checkpoint();
    assertThat(total(null, Window.ALL).events()).isEqualTo(120 * 11);
    assertThat(deadLetters)
        .singleElement()
        .extracting(DeadLetter::cause)
        .asString()
        .contains("too old");
    assertThat(fleetState.instances(null)).isZero();
  }

  @Test
  void aBurstOfFilesMakesNoResultTooLargeForKafka() throws IOException {
    Random random = new Random(1);
    ship(
        random
            .longs(25_000)
            .mapToObj(run -> Samples.file(run, 0, 1, clock.millis))
            .toArray(Snapshot[]::new));
    assertThat(fleetState.isFull()).isTrue();
    checkpoint();
    assertThat(results).allMatch(result -> result.snapshot().length <= SizeLimits.RECORD_BYTES);
    assertThat(published().summary().totals().sum().events()).isEqualTo(250_000);
  }

  @Test
  void theLastGoodWeightsOutliveARestart() throws IOException {
    fleetState.use(new WeightsReading(PaperExperiment.RULES, Map.of("dmesg", 9L), ""));
    checkpoint();
    crash();
    fleetState.use(new WeightsReading(null, null, "down"));
    assertThat(fleetState.effectiveRules().setWeights())
        .containsEntry("dmesg", 9L)
        .containsEntry("nginx", 3L);
    assertThat(fleetState.checkpoint()).as("nothing changed").isEmpty();
  }

  @Test
  void withheldTextReachesNeitherReadersNorResults() throws IOException {
    fleetState.use(new WeightsReading("builtText: withhold", Map.of(), ""));
    add(events, List.of(Samples.json("{'msg':'Alice left'}")));
    checkpoint();
    for (Snapshot snapshot : List.of(published(), fleetState.read(null, Window.MINUTE))) {
      assertThat(snapshot.summary().statements())
          .map(Statement::template)
          .containsExactly(Statement.WITHHELD);
    }
  }

  @Test
  void mbeansFollowTheServicesAndOnlyServicesExportCounts() throws IOException {
    CensusProbe probe = new CensusProbe(MBeanServerFactory.newMBeanServer());
    try (FleetMBeans beans =
        new FleetMBeans(
            (MBeanServer) probe.server(), settings, fleetState, new FleetHealth(clock), faults)) {
      add(events, PaperExperiment.records());
      beans.show(fleetState);
      assertThat(probe.attribute("Events")).isEqualTo(10_000L);
      assertThat(probe.attribute("type=Census,service=web", "Events")).isEqualTo(3600L);
      assertThat(probe.attribute("type=Fleet", "Instances")).isEqualTo(8);
      assertThat(probe.names("type=Metrics,*"))
          .containsExactly(
              "logcensus:type=Metrics",
              "logcensus:type=Metrics,service=system",
              "logcensus:type=Metrics,service=web");
      assertThat(probe.attribute("type=Metrics", "Counters").toString())
          .contains("logcensus_fleet_lost_records_total")
          .doesNotContain("logcensus_events_total");
      assertThat(probe.attribute("type=Metrics,service=web", "Gauges").toString())
          .containsPattern("metric=logcensus_instances[^}]*value=4");
      clock.millis += 8 * DAY;
      checkpoint();
      beans.show(fleetState);
      assertThat(probe.names("service=*,*")).isEmpty();
    }
    assertThat(probe.names("*")).isEmpty();
  }

  @Test
  void aRealServiceTakesThePlaceOfAJunkNameAndTheOperatorIsWarned() throws IOException {
    add(events, IntStream.range(0, 8).mapToObj(i -> eventOf("junk" + i)).toList());
    add(events, Collections.nCopies(100, eventOf("shop")));
    checkpoint();

    assertThat(fleetState.services()).hasSize(4).contains("shop", "other");
    assertThat(
            fleetState.services().stream()
                .mapToLong(
                    name -> fleetState.read(name, Window.ALL).summary().totals().sum().events())
                .sum())
        .isEqualTo(108);
    assertThat(new FleetHealth(clock).problems(fleetState))
        .contains("At least 6 services", "max.services");
  }

  @Test
  void aLatin1ByteInAnUnusedFieldIsNoDeadLetter() throws IOException {
    add(
        events,
        List.of(
            "{\"message\":\"Paid\",\"level\":\"INFO\",\"city\":\"Köln\"}".getBytes(ISO_8859_1)));
    checkpoint();

    assertThat(deadLetters).isEmpty();
    assertThat(fleetState.read(null, Window.ALL).summary().totals().sum().events()).isEqualTo(1);
  }

  @Test
  void anOutageOfKafkaLagAndLostRecordsAreReported() throws IOException {
    FleetHealth health = new FleetHealth(clock);
    health.accepted(new OffsetRange(events, 0, 0));
    health.checkpointed();
    assertThat(health.problems(fleetState)).isEmpty();

    clock.millis += 120_000;
    health.checkpointed();
    assertThat(health.problems(fleetState))
        .contains("read Kafka for 120 seconds", "2027-01-01T12:00:00Z");
    assertThat(health.samples(fleetState))
        .containsEntry(new Series(Metric.FLEET_CHECKPOINT_AGE_SECONDS, Map.of()), 120.0);

    OffsetRange afterRetention = new OffsetRange(events, 0, 70, 70, 500_000);
    fleetState.add(digester.digest(new Batch(afterRetention, List.of()), clock.millis));
    health.accepted(afterRetention);
    checkpoint();
    crash();
    assertThat(health.problems(fleetState))
        .isEqualTo(
            "It is 500000 records behind Kafka. Kafka has deleted 70 records before they were read.");
  }

  private static byte[] eventOf(String service) {
    return Samples.json("{'message':'Paid','level':'INFO','service':'%s'}".formatted(service));
  }

  private void ship(Snapshot... files) throws IOException {
    add(summaries, Stream.of(files).map(SnapshotCodec::encode).toList());
  }

  private void add(TopicPartition partition, List<byte[]> records) throws IOException {
    assertThat(fleetState.add(digest(partition, position(partition), records))).isTrue();
  }

  private BatchSummary digest(TopicPartition partition, long from, List<byte[]> records) {
    List<Batch.BatchRecord> entries = new ArrayList<>();
    records.forEach(
        record -> entries.add(new Batch.BatchRecord(from + entries.size(), clock.millis, record)));
    return digester.digest(
        new Batch(new OffsetRange(partition, from, from + records.size()), entries), clock.millis);
  }

  private long position(TopicPartition partition) {
    return fleetState.positions().getOrDefault(partition, 0L);
  }

  private Figures total(String service, Window window) {
    return fleetState.read(service, window).summary().totals().sum();
  }

  private void checkpoint() {
    fleetState
        .checkpoint()
        .ifPresent(
            checkpoint -> {
              stored = checkpoint.state();
              results.addAll(checkpoint.results());
              deadLetters.addAll(checkpoint.deadLetters());
            });
  }

  private void crash() throws IOException {
    fleetState =
        stored == null
            ? new FleetState(settings, clock, faults)
            : FleetState.resume(settings, clock, faults, stored);
    for (ServiceResult result : results) {
      fleetState.replay(result);
    }
  }

  private Snapshot published() throws IOException {
    Merger merger = new Merger();
    for (ServiceResult result : results) {
      assertThat(merger.add(SnapshotCodec.decode(result.snapshot())))
          .isEqualTo(Merger.Outcome.COUNTED);
    }
    return merger.snapshot();
  }
}

package dev.logcensus.fleet.trials;

import static org.awaitility.Awaitility.await;

import dev.logcensus.fleet.Samples;
import dev.logcensus.fleet.demo.Broker;
import dev.logcensus.fleet.demo.LocalStorm;
import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.ship.Shipper;
import dev.logcensus.fleet.storm.FleetTopology;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.InvalidRulesException;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.LogCorpus;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.storm.LocalCluster;

/** Raw events a second beside a plain topology, and bytes on the wire. Run by fleet/benchmark. */
public final class FleetBenchmark {
  private static final int EVENTS = 10_000_000;
  private static final int SERVICES = 10;
  private static final long WARM_UP_MILLIS = 12_000;
  private static final long MEASURE_MILLIS = 12_000;

  private FleetBenchmark() {}

  /** Takes a folder to work in, then a folder of .tsv logs or the empty string. */
  public static void main(String[] args) {
    int status = 1;
    try {
      run(Path.of(args[0]), new Workload(LogCorpus.readOrGenerate(args[1])));
      status = 0;
    } catch (Exception | AssertionError e) {
      System.err.println("Failed: " + e);
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  private static void run(Path folder, Workload workload) throws Exception {
    Broker broker = new Broker(folder.resolve("kafka"));
    String servers = "kafka.bootstrap.servers=" + broker.address();
    wire(Samples.settings(servers, "name=wire"), workload);

    // Nothing is late, since late events skip the windows and would be cheaper.
    Settings settings =
        Samples.settings(servers, "workers=1", "late.seconds=3600", "checkpoint.seconds=5");
    Clients.createTopics(settings);
    List<byte[]> records = workload.records(200_000, SERVICES);
    send(settings, settings.eventsTopic(), "lz4", EVENTS, i -> records.get(i % records.size()));
    LocalCluster storm = LocalStorm.start(folder.resolve("zookeeper"));

    double[] plain = new double[2];
    for (int acked = 0; acked < 2; acked++) {
      PlainTopology.COUNTED.reset();
      String name = acked == 1 ? "plain-at-least-once" : "plain-unacked";
      storm.submitTopology(
          name, PlainTopology.config(settings, acked == 1), PlainTopology.of(settings, acked == 1));
      plain[acked] = rate(storm, name, PlainTopology.COUNTED::sum);
    }
    CensusProbe census = new CensusProbe(ManagementFactory.getPlatformMBeanServer());
    storm.submitTopology(
        settings.name(), FleetTopology.config(settings), FleetTopology.of(settings));
    double ours =
        rate(
            storm,
            settings.name(),
            () ->
                census.names("type=Fleet").isEmpty()
                    ? 0
                    : census.report("all", "events", 1).get("events").getAsLong());
    System.out.printf(
        "%.1f times plain-at-least-once, %.1f times plain-unacked%n",
        ours / plain[1], ours / plain[0]);
  }

  /** After a warm-up, for a fixed time or until the topic runs low. */
  private static double rate(LocalCluster storm, String name, LongSupplier counted)
      throws Exception {
    await().atMost(Duration.ofMinutes(1)).until(() -> counted.getAsLong() > 0);
    runFor(WARM_UP_MILLIS, counted, EVENTS * 0.4);
    long before = counted.getAsLong();
    long start = System.nanoTime();
    runFor(MEASURE_MILLIS, counted, EVENTS * 0.85);
    long events = counted.getAsLong() - before;
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(
        "%-20s %,10.0f events/s (%,d in %.1f s)%n", name, events / seconds, events, seconds);
    storm.killTopologyWithOpts(name, LocalCluster.KILL_NOW);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().contains("-executor[")));
    return events / seconds;
  }

  private static void runFor(long millis, LongSupplier counted, double limit)
      throws InterruptedException {
    long end = Ticker.SYSTEM.steadyMillis() + millis;
    while (Ticker.SYSTEM.steadyMillis() < end && counted.getAsLong() < limit) {
      Thread.sleep(1000);
    }
  }

  private static void wire(Settings settings, Workload workload) throws InvalidRulesException {
    Clients.createTopics(settings);
    List<Snapshot> files = workload.files(5);
    double summaries =
        send(
                settings,
                settings.summariesTopic(),
                "none",
                files.size(),
                i -> Shipper.record(files.get(i)))
            / files.size();
    System.out.printf(
        "Bytes on the wire for one JVM's minute at 1,000 events/s (%,d statements)%n",
        files.get(0).summary().distinctStatements());
    System.out.printf("%-20s %,10.0f%n", "summaries", summaries);
    List<byte[]> records = workload.records(Workload.EVENTS_A_MINUTE, 1);
    for (String compression : List.of("none", "gzip")) {
      double raw =
          send(settings, settings.eventsTopic(), compression, records.size(), records::get);
      System.out.printf(
          "%-20s %,10.0f (%.0f times)%n", "raw, " + compression, raw, raw / summaries);
    }
  }

  /** Returns all the bytes that the producer wrote to its sockets. */
  private static double send(
      Settings settings, String topic, String compression, int count, IntFunction<byte[]> record) {
    try (KafkaProducer<byte[], byte[]> producer =
        Clients.producer(
            settings,
            Map.of("compression.type", compression, "batch.size", 256 << 10, "linger.ms", 100))) {
      IntStream.range(0, count)
          .forEach(
              i -> {
                var unused = producer.send(new ProducerRecord<>(topic, record.apply(i)));
              });
      producer.flush();
      return producer.metrics().entrySet().stream()
          .filter(
              metric ->
                  metric.getKey().name().equals("outgoing-byte-total")
                      && metric.getKey().group().equals("producer-metrics"))
          .mapToDouble(metric -> (Double) metric.getValue().metricValue())
          .sum();
    }
  }
}

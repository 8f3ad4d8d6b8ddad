package dev.logcensus.programs.kafka;

import dev.logcensus.programs.common.Incident;
import dev.logcensus.programs.common.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.Kafka;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** Starts a broker on loopback, lets {@link ClientWorkload} use it, and stops it. */
public final class KafkaProgram {
  private static final String SETTINGS =
      """
      node.id=1
      process.roles=broker,controller
      listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:%2$d
      controller.quorum.election.timeout.ms=100
      broker.heartbeat.interval.ms=200
      log.dirs=%3$s
      log.cleaner.dedupe.buffer.size=4000000
      group.initial.rebalance.delay.ms=0
      offsets.topic.num.partitions=3
      offsets.topic.replication.factor=1
      """;

  private KafkaProgram() {}

  public static void main(String[] args) {
    Workload.runAndExit(
        Boolean.getBoolean(Incident.PROPERTY) ? folder -> WrongAddress.run() : KafkaProgram::run);
  }

  private static void run(Path folder) throws Exception {
    int port = Integer.getInteger("program.brokerPort");
    int controllerPort = Integer.getInteger("program.controllerPort");
    String file =
        Files.writeString(
                folder.resolve("server.properties"),
                SETTINGS.formatted(port, controllerPort, folder.resolve("logs")))
            .toString();
    StorageTool.execute(
        new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file}, System.out);
    var broker =
        new KafkaRaftServer(
            KafkaConfig.fromProps(Kafka.getPropsFromArgs(new String[] {file})), Time.SYSTEM);
    broker.startup();
    String received = System.getProperty("program.receivedByKafka");
    if (received == null) {
      new ClientWorkload("127.0.0.1:" + port).run();
    } else {
      LogShipping.run("127.0.0.1:" + port, Path.of(received));
    }
    broker.shutdown();
    broker.awaitShutdown();
  }
}

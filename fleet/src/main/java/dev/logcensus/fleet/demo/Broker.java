package dev.logcensus.fleet.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/** Runs a real Kafka broker in this process, on loopback, for the demo and the tests. */
public final class Broker implements AutoCloseable {
  private static final String CONFIG =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://127.0.0.1:%1$s,CONTROLLER://127.0.0.1:%2$s
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:%2$s
      controller.quorum.election.timeout.ms=100
      broker.heartbeat.interval.ms=200
      broker.session.timeout.ms=4000
      auto.create.topics.enable=false
      offsets.topic.num.partitions=1
      offsets.topic.replication.factor=1
      transaction.state.log.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      log.cleaner.dedupe.buffer.size=4000000
      num.io.threads=2
      num.network.threads=2
      """;

  private final int port;
  private final Properties config = new Properties();
  private @Nullable KafkaRaftServer server;

  /** Formats {@code folder} for its data, and starts. */
  public Broker(Path folder) throws IOException {
    // Both are held at once, or the system might give the same port twice.
    try (ServerSocket forClients = anyPort();
        ServerSocket forController = anyPort()) {
      port = forClients.getLocalPort();
      config.load(new StringReader(CONFIG.formatted(port, forController.getLocalPort())));
    }
    config.setProperty("log.dirs", folder.resolve("data").toString());
    Path file = Files.createDirectories(folder).resolve("server.properties");
    try (OutputStream out = Files.newOutputStream(file)) {
      config.store(out, null);
    }
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file};
    StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    start();
  }

  private static ServerSocket anyPort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  /** Starts again after {@link #close}, with the same data and port. */
  public void start() {
    server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
    server.startup();
  }

  @Override
  public void close() {
    if (server != null) {
      server.shutdown();
      server.awaitShutdown();
      server = null;
    }
  }
}

package dev.logcensus.fleet.demo;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/**
 * Starts Storm's local cluster. Its built-in ZooKeeper would listen on every interface, so it is
 * given one that listens on loopback.
 */
public final class LocalStorm {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int TICK_MILLIS = 2000;
  private static final int MAX_CONNECTIONS = 100;

  private LocalStorm() {}

  /** Starts a ZooKeeper that lasts as long as the process, and returns its port. */
  public static int startZooKeeper(Path folder) throws IOException, InterruptedException {
    System.setProperty("zookeeper.forceSync", "no");
    File data = Files.createDirectories(folder).toFile();
    ServerCnxnFactory factory =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), MAX_CONNECTIONS);
    factory.startup(new ZooKeeperServer(data, data, TICK_MILLIS));
    return factory.getLocalPort();
  }

  /** Starts a cluster. Its threads outlive {@code close}, so the process must exit explicitly. */
  public static LocalCluster start(Path folder) throws Exception {
    Map<String, Object> config = new HashMap<>();
    config.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK));
    config.put(Config.STORM_ZOOKEEPER_PORT, startZooKeeper(folder));
    config.put(Config.STORM_LOCAL_HOSTNAME, LOOPBACK);
    config.put(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName());
    config.put(DaemonConfig.NIMBUS_MONITOR_FREQ_SECS, 1);
    config.put(DaemonConfig.SUPERVISOR_MONITOR_FREQUENCY_SECS, 1);
    config.put(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1);
    return new LocalCluster.Builder().withSupervisors(1).withDaemonConf(config).build();
  }
}

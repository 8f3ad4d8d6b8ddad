package com.shop;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.server.ServerConfig;
import org.apache.zookeeper.server.ZooKeeperServerMain;

/** Runs a server on loopback with its data in this folder, uses it, and stops it. */
public record ZooKeeperServer(String folder) implements Callable<Object> {
  @Override
  public Object call() throws Exception {
    CompletableFuture<Void> started = new CompletableFuture<>();
    ZooKeeperServerMain server =
        new ZooKeeperServerMain() {
          @Override
          protected void serverStarted() {
            started.complete(null);
          }
        };
    ServerConfig config = config();
    CompletableFuture<Void> ended =
        CompletableFuture.runAsync(
            () -> {
              try {
                server.runFromConfig(config);
              } catch (Exception | Error e) {
                started.completeExceptionally(e);
              }
            });
    started.get();
    int port = server.getClientPort();
    ZooKeeper client = new ZooKeeper("127.0.0.1:" + port, 30_000, event -> {});
    for (int i = 0; i < 20; i++) {
      client.create("/order-" + i, new byte[0], OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL);
    }
    client.close(10_000);
    // A client that hangs up at once earns a log line of its own.
    new Socket(InetAddress.getLoopbackAddress(), port).close();
    server.close();
    ended.get();
    return "done";
  }

  private ServerConfig config() {
    return new ServerConfig() {
      {
        clientPortAddress = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        dataDir = new File(folder);
        dataLogDir = dataDir;
      }
    };
  }
}

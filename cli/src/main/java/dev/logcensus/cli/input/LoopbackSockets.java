package dev.logcensus.cli.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An RMI socket factory that keeps connections to a local JVM on loopback. A JVM with
 * java.rmi.server.hostname sends even local clients to that name, which often works only from
 * outside.
 */
final class LoopbackSockets extends RMISocketFactory {
  private static final Set<String> HOSTS = ConcurrentHashMap.newKeySet();

  private LoopbackSockets() {}

  static void reroute(String host) {
    if (!host.isEmpty() && HOSTS.add(host) && getSocketFactory() == null) {
      try {
        setSocketFactory(new LoopbackSockets());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return HOSTS.contains(host)
        ? new Socket(InetAddress.getLoopbackAddress(), port)
        : getDefaultSocketFactory().createSocket(host, port);
  }

  @Override
  public ServerSocket createServerSocket(int port) throws IOException {
    throw new IOException("the command line opens no port");
  }
}

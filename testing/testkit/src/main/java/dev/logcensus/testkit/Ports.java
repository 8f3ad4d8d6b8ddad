package dev.logcensus.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Finds free loopback ports for the servers that tests start. */
public final class Ports {
  private Ports() {}

  /**
   * Returns a port that a server can bind. A connection that has just ended holds it in the state
   * TIME_WAIT, so for a minute the system gives it to nobody who asks for any free port.
   */
  public static int free() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, loopback);
        Socket client = new Socket(loopback, server.getLocalPort())) {
      // The side that closes first is the one that waits.
      server.accept().close();
      return client.getPort();
    }
  }
}

package dev.logcensus.fleet.weights;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.fleet.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Against a server that answers a login as MySQL 8 does for an account that is not in its cache.
 */
class MySqlLoginTest {
  /** Long passwords, protocol 4.1, secure connection and authentication plugins; no TLS. */
  private static final int CAPABILITIES = 0x1 | 0x200 | 0x8000 | 0x80000;

  @Test
  void aDefaultAccountWithoutTlsGetsTheOptionsNamedAndIsNotAskedForItsKey(@TempDir Path folder)
      throws Exception {
    Path password = Files.writeString(folder.resolve("password"), "hunter2");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      FutureTask<Integer> afterwards = new FutureTask<>(() -> demandFullAuthentication(server));
      new Thread(afterwards).start();
      Settings settings =
          Samples.settings(
              "weights.url=jdbc:mysql://127.0.0.1:" + server.getLocalPort() + "/x",
              "weights.user=fleet",
              "weights.password=${file:" + password + "}");

      String error = new WeightsPoller(settings, "").poll(0).error();

      assertThat(error)
          .contains(
              "weights.url",
              "sslMode=verify-full",
              "serverRsaPublicKeyFile=",
              "allowPublicKeyRetrieval=true")
          .doesNotContain("hunter2");
      assertThat(afterwards.get()).as("what the client sent after the demand").isEqualTo(-1);
    }
  }

  /** Returns the client's next byte, or -1 if it hangs up. */
  private static int demandFullAuthentication(ServerSocket server) throws IOException {
    try (Socket client = server.accept()) {
      ByteBuffer greeting = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
      greeting.put((byte) 10).put(bytes("8.0.40\0")).putInt(1).put(bytes("12345678\0"));
      greeting
          .putShort((short) CAPABILITIES)
          .put((byte) 45)
          .putShort((short) 2)
          .putShort((short) (CAPABILITIES >> 16));
      greeting.put((byte) 21).put(new byte[10]).put(bytes("123456789012\0caching_sha2_password\0"));
      send(client, 0, Arrays.copyOf(greeting.array(), greeting.position()));
      skipPacket(client);
      send(client, 2, bytes("\376caching_sha2_password\0" + "12345678901234567890\0"));
      skipPacket(client);
      send(client, 4, new byte[] {1, 4});
      return client.getInputStream().read();
    }
  }

  private static void send(Socket client, int sequence, byte[] payload) throws IOException {
    client.getOutputStream().write(new byte[] {(byte) payload.length, 0, 0, (byte) sequence});
    client.getOutputStream().write(payload);
  }

  private static void skipPacket(Socket client) throws IOException {
    InputStream in = client.getInputStream();
    in.skipNBytes(
        ByteBuffer.wrap(in.readNBytes(4)).order(ByteOrder.LITTLE_ENDIAN).getInt() & 0xffffff);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}

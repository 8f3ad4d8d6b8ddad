package dev.logcensus.fleet;

import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A private server from Debian's package, on loopback, with a folder of its own. */
final class MariaDb implements AutoCloseable {
  static final Path SERVER = Path.of("/usr/sbin/mariadbd");
  static final String PASSWORD = "hunter2";

  private final int port = Ports.free();
  private final Child server;

  MariaDb(Path folder) throws IOException {
    Files.createDirectories(folder);
    List<String> options =
        List.of(
            "--no-defaults",
            "--datadir=" + folder.resolve("data"),
            "--user=" + System.getProperty("user.name"),
            "--skip-name-resolve",
            "--innodb-log-file-size=4M",
            "--innodb-buffer-pool-size=8M");
    try (Child install = start("/usr/bin/mariadb-install-db", options, "--skip-test-db")) {
      install.awaitSuccess();
    }
    Path init =
        Files.writeString(
            folder.resolve("init.sql"),
            """
            CREATE DATABASE logcensus;
            CREATE USER fleet@'127.0.0.1' IDENTIFIED BY '%s';
            GRANT ALL ON logcensus.* TO fleet@'127.0.0.1';
            """
                .formatted(PASSWORD));
    server =
        start(
            SERVER.toString(),
            options,
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--init-file=" + init);
  }

  String url() {
    return "jdbc:mariadb://127.0.0.1:" + port + "/logcensus";
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(), "fleet", PASSWORD);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.execute();
    }
  }

  void stop() {
    server.terminate();
    server.awaitExit();
  }

  @Override
  public void close() {
    server.close();
  }

  private static Child start(String program, List<String> options, String... more) {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(options);
    command.addAll(List.of(more));
    return Child.start(new ProcessBuilder(command));
  }
}

package dev.logcensus.fleet.weights;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.rules.Rules;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads the types' weights from MySQL or MariaDB. */
final class WeightsTable {
  /**
   * This is more than the rules allow, so that a wrong table is refused without being read in full.
   */
  private static final int MAX_ROWS = 100;

  private static final String TIMEOUT_MILLIS = "5000";

  private WeightsTable() {}

  /**
   * Returns the whole table, over a connection of its own.
   *
   * @throws IllegalArgumentException if any row is invalid
   */
  static Map<String, Long> read(Settings settings) throws SQLException {
    Properties login = new Properties();
    for (String key : List.of("user", "password")) {
      if (!settings.database(key).isEmpty()) {
        login.setProperty(key, settings.database(key));
      }
    }
    login.setProperty("connectTimeout", TIMEOUT_MILLIS);
    login.setProperty("socketTimeout", TIMEOUT_MILLIS);
    // Otherwise the server could ask for any file on this machine.
    login.setProperty("allowLocalInfile", "false");
    String url = settings.database("url").replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    String query =
        "SELECT name, weight FROM %s LIMIT %s".formatted(settings.database("table"), MAX_ROWS);
    Map<String, Long> weights = new HashMap<>();
    try (Connection connection = connect(url, login);
        PreparedStatement select = connection.prepareStatement(query);
        ResultSet rows = select.executeQuery()) {
      while (rows.next()) {
        String name = requireNonNullElse(rows.getString(1), "").strip();
        if (weights.put(name, weight(name, rows.getString(2))) != null) {
          throw new IllegalArgumentException("the type '" + name + "' has two rows");
        }
      }
    }
    Rules.DEFAULT.withWeights(weights);
    return weights;
  }

  /**
   * A default MySQL 8 account needs TLS or the server's RSA key. Asking the server for its key
   * would hand the password to anyone who poses as that server, so the choice is the user's.
   */
  private static Connection connect(String url, Properties login) throws SQLException {
    try {
      return new org.mariadb.jdbc.Driver().connect(url, login);
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("RSA public key is not available")) {
        throw e;
      }
      throw new SQLException(
          "this MySQL account takes its password only over TLS or encrypted with the server's key."
              + " Add one of these to weights.url: sslMode=verify-full (with serverSslCert=FILE if its CA is private),"
              + " sslMode=verify-ca&serverSslCert=FILE (the ca.pem that the server made for itself),"
              + " serverRsaPublicKeyFile=FILE (the server's public_key.pem),"
              + " or, only on a network that you trust, allowPublicKeyRetrieval=true",
          e);
    }
  }

  private static long weight(String name, @Nullable String typed) {
    try {
      return new BigDecimal(String.valueOf(typed).strip()).longValueExact();
    } catch (ArithmeticException | NumberFormatException e) {
      throw new IllegalArgumentException(
          "the weight of '%s' must be a whole number, found %s".formatted(name, typed), e);
    }
  }
}

package dev.logcensus.fleet.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Resolves references to secrets in the settings, and refuses secrets that are written out. A
 * reference is resolved in the process that connects, so nothing secret passes through Storm's
 * Nimbus.
 */
final class Secrets {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(env|file):([^}]+)}");
  private static final Pattern SECRET_KEY =
      Pattern.compile(".*(password|secret|passphrase|keystore\\.key)");

  /** Matches a secret option inside a JAAS line or a URL, or a URL's {@code user:password@}. */
  private static final Pattern SECRET_INSIDE =
      Pattern.compile(
          "(?i)(password\\d?|secret|token)\\s*=\\s*+[\"']?+(?!\\$\\{(env|file):)|//[^/@\\s]+:[^/@\\s]+@");

  private Secrets() {}

  static void refuseLiteral(String key, String value) {
    boolean isLiteral =
        SECRET_KEY.matcher(key).matches()
            ? !value.isEmpty() && !REFERENCE.matcher(value).matches()
            : SECRET_INSIDE.matcher(value).find();
    if (isLiteral) {
      throw new InvalidSettingsException(
          key + " holds a secret. Write ${env:NAME} or ${file:/path} in its place.");
    }
  }

  static String resolve(String key, String value) {
    return REFERENCE
        .matcher(value)
        .replaceAll(
            reference -> {
              String secret = read(key, reference.group(1), reference.group(2));
              // The secret is escaped, because Kafka's error message would quote the parts of a
              // JAAS line that it cannot parse.
              return Matcher.quoteReplacement(
                  key.endsWith("jaas.config") ? secret.replaceAll("[\\\\\"']", "\\\\$0") : secret);
            });
  }

  /** Removes from {@code text} the secrets that {@code value} refers to. */
  static String hide(String key, String value, String text) {
    String hidden = text;
    for (Matcher reference = REFERENCE.matcher(value); reference.find(); ) {
      String secret = read(key, reference.group(1), reference.group(2));
      hidden = secret.isEmpty() ? hidden : hidden.replace(secret, "<secret>");
    }
    return hidden;
  }

  private static String read(String key, String kind, String name) {
    if (kind.equals("env")) {
      String secret = System.getenv(name);
      if (secret == null) {
        throw new InvalidSettingsException(key + ": the variable " + name + " is not set");
      }
      return secret;
    }
    try {
      return Files.readString(Path.of(name)).replaceFirst("[\r\n]+\\z", "");
    } catch (IOException e) {
      throw new InvalidSettingsException(key + ": cannot read " + name + " (" + e + ")");
    }
  }
}

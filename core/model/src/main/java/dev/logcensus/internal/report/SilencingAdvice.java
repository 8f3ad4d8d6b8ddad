package dev.logcensus.internal.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Writes the logging configuration that would keep a statement out of the log, for Logback, Log4j 2
 * and Spring Boot.
 *
 * @param logger the statement's logger, or the nearest parent whose name can be written down
 * @param silenced the statement's level, which goes quiet with all below it
 */
record SilencingAdvice(String logger, Level silenced) {
  private static final String ROOT = "ROOT";

  /** A name of this length may be the start of a longer one. */
  private static final int CUT_LENGTH = 255;

  /** Empty if only the root logger would do for a statement that is not the root's. */
  static Optional<SilencingAdvice> of(Statement statement) {
    String name = statement.logger();
    while (!canBeWritten(name)) {
      if (name.indexOf('.') < 0) {
        return Optional.empty();
      }
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return Optional.of(new SilencingAdvice(name, statement.level()));
  }

  boolean silences(Statement other) {
    return other.level().compareTo(silenced) <= 0
        && (isRoot() || (other.logger() + ".").startsWith(logger + "."));
  }

  String logback() {
    return element("root", "logger");
  }

  String log4j2() {
    return element("Root", "Logger");
  }

  /**
   * Returns the line for application.properties. Outside brackets, Spring drops a key's unusual
   * characters.
   */
  String spring() {
    boolean plain = logger.matches("[\\w-]++(?:\\.[\\w-]++)*+");
    Properties line = new Properties();
    line.setProperty(
        "logging.level" + (isRoot() ? ".root" : plain ? "." + logger : "[" + logger + "]"),
        level());
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try {
      line.store(file, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toString(ISO_8859_1).lines().skip(1).findFirst().orElseThrow();
  }

  /** Returns the lowest level that is still logged. */
  String level() {
    return silenced == Level.ERROR ? "OFF" : Level.ALL.get(silenced.ordinal() + 1).name();
  }

  /** The root is in every file already, and keeps its appenders: only its start tag changes. */
  private String element(String root, String named) {
    String name = logger.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    return isRoot()
        ? "<%s level=\"%s\">".formatted(root, level())
        : "<%s name=\"%s\" level=\"%s\"/>".formatted(named, name, level());
  }

  private boolean isRoot() {
    return logger.equals(ROOT);
  }

  /** Both frameworks would expand ${...} in a name, and XML has no way to write most controls. */
  private static boolean canBeWritten(String name) {
    return !name.isBlank()
        && name.length() < CUT_LENGTH
        && Stream.of(Statement.VARIABLE, "${", "\ufffe", "\uffff").noneMatch(name::contains)
        && Printable.of(name).equals(name);
  }
}

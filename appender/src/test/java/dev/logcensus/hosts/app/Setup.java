package dev.logcensus.hosts.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A logging configuration, which each framework writes as its own XML. The root is at INFO. */
final class Setup {
  record Census(String name, Path rules, String threshold) {}

  record Async(String name, String target) {}

  /** {@code trace} is the pattern's converter for exceptions, or empty for the implied one. */
  record File(String name, Path path, String trace) {}

  record Logger(String name, boolean additive, List<String> appenders) {}

  final List<Census> censuses = new ArrayList<>();
  final List<Async> asyncs = new ArrayList<>();
  final List<File> files = new ArrayList<>();
  final List<Logger> loggers = new ArrayList<>();
  final List<String> root;

  /** Logback only. */
  boolean packagingData;

  Setup(String... onRoot) {
    root = List.of(onRoot);
  }

  /** One appender, {@code census}, on the root. */
  static Setup plain() {
    return new Setup("census").census("census");
  }

  static Setup withRules(Path rules) {
    Setup setup = new Setup("census");
    setup.censuses.add(new Census("census", rules, null));
    return setup;
  }

  Setup census(String name) {
    return census(name, null);
  }

  /** With a filter that denies what is under {@code threshold}. */
  Setup census(String name, String threshold) {
    censuses.add(new Census(name, null, threshold));
    return this;
  }

  Setup async(String name, String target) {
    asyncs.add(new Async(name, target));
    return this;
  }

  /** Writes message, newline and trace. */
  Setup file(String name, Path path, String trace) {
    files.add(new File(name, path, trace));
    return this;
  }

  Setup logger(String name, String... appenders) {
    loggers.add(new Logger(name, true, List.of(appenders)));
    return this;
  }

  Setup nonAdditive(String name, String... appenders) {
    loggers.add(new Logger(name, false, List.of(appenders)));
    return this;
  }
}

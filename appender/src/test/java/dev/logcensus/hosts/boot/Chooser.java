package dev.logcensus.hosts.boot;

import java.util.logging.LogManager;

public final class Chooser {
  /** The application's choice. */
  public static final class Chosen extends LogManager {}

  private Chooser() {}

  /** Returns whether the choice took effect. */
  static boolean choose() {
    System.setProperty("java.util.logging.manager", Chosen.class.getName());
    return LogManager.getLogManager() instanceof Chosen;
  }
}

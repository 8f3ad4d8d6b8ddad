package dev.logcensus.fleet.settings;

/**
 * Thrown for a mistake in the settings. The message names the key and the cause, and never a
 * secret.
 */
public final class InvalidSettingsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InvalidSettingsException(String message) {
    super(message);
  }
}

package dev.logcensus.internal.rules;

import dev.logcensus.internal.text.Printable;

/**
 * Thrown for a rules file that cannot be used. The message is one line: {@code file:line: cause.
 * hint}.
 */
public final class InvalidRulesException extends Exception {
  private static final long serialVersionUID = 1;

  InvalidRulesException(String file, int line, String cause, String hint) {
    super(Printable.of(file + ":" + line + ": " + cause + ". " + hint));
  }
}

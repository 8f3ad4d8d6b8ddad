package dev.logcensus.rules;

/** A rules file that cannot be used. The message is one line: {@code file:line: cause. hint}. */
public final class InvalidRulesException extends Exception {
  private static final long serialVersionUID = 1;

  InvalidRulesException(String file, int line, String cause, String hint) {
    super(Names.printable(file + ":" + line + ": " + cause + ". " + hint));
  }
}

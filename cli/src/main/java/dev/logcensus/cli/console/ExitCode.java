package dev.logcensus.cli.console;

/** The exit codes of the command line. Scripts rely on them. */
public enum ExitCode {
  OK(0, "Success."),
  CHECK_FAILED(1, "A check failed: the rules file is not valid, or --fail-on applies."),
  USAGE(2, "The command line is wrong."),
  INPUT(3, "The input cannot be reached or read, or it went away."),
  OUTPUT(4, "The output cannot be written."),
  INTERNAL(70, "A fault in logcensus or its installation.");

  private final int code;
  private final String meaning;

  ExitCode(int code, String meaning) {
    this.code = code;
    this.meaning = meaning;
  }

  public int code() {
    return code;
  }

  public String meaning() {
    return meaning;
  }
}

package dev.logcensus.agent;

import org.jspecify.annotations.Nullable;

/**
 * The agent's options, which follow the jar's name: nothing, {@code rules=path} or {@code detach}.
 */
public record Options(@Nullable String rules, boolean detach) {
  private static final String RULES = "rules=";
  private static final int QUOTED_CHARS = 80;

  /**
   * Parses the options. All that follows {@code rules=} is the path, so it may hold commas, spaces
   * and equals signs.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Options parse(String text) {
    String option = text.strip();
    if (option.isEmpty() || option.equals("detach")) {
      return new Options(null, !option.isEmpty());
    }
    if (!option.startsWith(RULES)) {
      String quoted = option.substring(0, Math.min(option.length(), QUOTED_CHARS));
      throw new IllegalArgumentException(
          "the agent has no option '" + quoted + "'. Write rules=<path>, or nothing.");
    }
    String path = option.substring(RULES.length()).strip();
    if (path.isEmpty()) {
      throw new IllegalArgumentException("the agent's option rules= lacks its path.");
    }
    return new Options(path, false);
  }
}

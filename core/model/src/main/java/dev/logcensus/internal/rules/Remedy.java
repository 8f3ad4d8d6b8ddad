package dev.logcensus.internal.rules;

import java.util.Map;

/** One way in which a limit makes a statement write less. A statement has at most one of each. */
public interface Remedy {
  /** Completes the sentence "The statement is ...". */
  String describe();

  /** Returns the keys and values that ask for it, in the rules and as options of the command. */
  Map<String, String> settings();
}

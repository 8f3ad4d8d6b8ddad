package dev.logcensus;

/** Where a statement's template comes from. */
public enum TemplateOrigin {
  /** It is the format string, as written in the code. */
  LITERAL,
  /** The code builds the message, and the template is its constant parts. */
  CODE,
  /** The code has no constant words for the message, so the template is a lone variable. */
  TEXT,
  /** It was guessed from the messages, and may hold runtime data. */
  MINED
}

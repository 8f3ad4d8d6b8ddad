package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.statement.Statement;

/** Tells the strings that may be constants of the application's code from built text. */
public final class Constants {
  private Constants() {}

  /**
   * Whether the text has words, is not too long for a template, and is the JVM's canonical
   * instance, as every constant is. Interning a copy never makes the text that instance. Data can
   * be interned too, so only the class files can confirm it.
   */
  @SuppressWarnings("ReferenceEquality")
  public static boolean mayBeOne(String text) {
    return text.length() <= Statement.MAX_TEXT
        && Placeholders.hasWords(text)
        && new String(text).intern() == text;
  }
}

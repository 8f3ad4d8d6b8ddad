package dev.logcensus.internal.code;

import dev.logcensus.internal.statement.Level;
import java.util.List;

/**
 * A logged message whose statement is to be found.
 *
 * @param logger the logger's own name, before any part of it is masked
 * @param text the format with its placeholders, or the finished text. For a format {@linkplain
 *     Placeholders#hasWords without words} it is the format with its String arguments filled in.
 * @param stack the top frames of the thread that logged, those of logging frameworks included;
 *     empty if there is none. Thirty-two frames are enough behind the deepest bridges.
 */
public record Message(String logger, Level level, String text, List<StackTraceElement> stack) {
  /**
   * Returns a bounded copy of a text that gets the same answers as the text itself. Cutting off the
   * end would not do, since templates are anchored there too.
   */
  public static String abridge(CharSequence text) {
    if (!TextPattern.isLong(text)) {
      return text.toString();
    }
    StringBuilder ends = new StringBuilder(2 * TextPattern.EDGE + 1);
    appendAbridged(text, ends);
    return ends.toString();
  }

  /** Appends what {@link #abridge} would return. */
  public static void appendAbridged(CharSequence text, StringBuilder to) {
    if (TextPattern.isLong(text)) {
      to.append(text, 0, TextPattern.EDGE + 1);
      to.append(text, text.length() - TextPattern.EDGE, text.length());
    } else {
      to.append(text);
    }
  }

  /**
   * Returns a far shorter copy of a text with more than 512 characters, for when memory is short.
   * It still fits a template that has words in the part that was cut out.
   */
  public static String cutShort(CharSequence text) {
    int half = TextPattern.CUT_LENGTH / 2;
    return new StringBuilder(TextPattern.CUT_LENGTH)
        .append(text, 0, half)
        .append(TextPattern.CUT_MARK)
        .append(text, text.length() - half + 1, text.length())
        .toString();
  }
}

package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.RecordParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses logfmt lines, such as {@code time=... level=info msg="Cart saved"}, with the same keys as
 * JSON records.
 */
final class LogfmtLayout implements Layout {
  private final RecordParser parser = new RecordKeys(List.of()).parser(List.of());

  @Override
  public @Nullable LineFields read(String text) {
    int sign = keyEnd(text, 0);
    if (sign < 0) {
      return null;
    }
    FieldValues values = new FieldValues();
    for (int start = 0; sign >= 0; sign = keyEnd(text, start)) {
      boolean quoted = Chars.at(text, sign + 1) == '"';
      int end = quoted ? closingQuote(text, sign + 2) : wordEnd(text, sign + 1);
      String value = text.substring(quoted ? sign + 2 : sign + 1, end);
      parser.offer(text.substring(start, sign), quoted ? unescape(value) : value, values);
      start = Chars.skip(text, quoted ? end + 1 : end, " ");
    }
    String message = values.get(Field.MESSAGE);
    if (message == null && values.get(Field.LEVEL) == null && values.get(Field.TIME) == null) {
      return null;
    }
    return LineFields.of(values, text);
  }

  @Override
  public String describe() {
    return "logfmt";
  }

  /** Returns the index of the equals sign after a key, or -1 if no key begins here. */
  private static int keyEnd(String text, int start) {
    int i = start;
    while (Character.isLetterOrDigit(Chars.at(text, i)) || "_.-@".indexOf(Chars.at(text, i)) >= 0) {
      i++;
    }
    return i > start && Chars.at(text, i) == '=' ? i : -1;
  }

  private static int wordEnd(String text, int from) {
    int space = text.indexOf(' ', from);
    return space < 0 ? text.length() : space;
  }

  private static int closingQuote(String text, int from) {
    int i = from;
    while (i < text.length() && text.charAt(i) != '"') {
      i += text.charAt(i) == '\\' ? 2 : 1;
    }
    return Math.min(i, text.length());
  }

  private static String unescape(String value) {
    return value.indexOf('\\') < 0
        ? value
        : value.replace("\\\"", "\"").replace("\\n", "\n").replace("\\t", "\t");
  }
}

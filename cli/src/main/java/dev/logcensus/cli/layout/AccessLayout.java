package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/**
 * Parses access logs in the common and combined formats of nginx, Apache and Tomcat. The HTTP
 * status gives the level.
 */
final class AccessLayout implements Layout {
  private static final TimePattern TIMES = new TimePattern("dd/MMM/yyyy:HH:mm:ss[.S][ X]");
  private static final int LONGEST_METHOD = 16;

  @Override
  public @Nullable LineFields read(String text) {
    int open = text.indexOf(" [");
    Timestamp time = open < 0 ? null : TIMES.match(text, open + 2);
    if (time == null || !text.startsWith("] \"", open + 2 + time.text().length())) {
      return null;
    }
    int request = open + time.text().length() + 5;
    int close = text.indexOf("\" ", request);
    if (close < 0 || Chars.skipDigits(text, close + 2) != close + 5) {
      return null;
    }
    int methodEnd = Chars.skipLetters(text, request);
    boolean isRequest =
        Chars.at(text, methodEnd) == ' '
            && methodEnd - request <= LONGEST_METHOD
            && methodEnd > request;
    String status = text.substring(close + 2, close + 5);
    LineFields fields = new LineFields();
    fields.time = time;
    fields.levelText = status;
    fields.level =
        status.charAt(0) == '5' ? Level.ERROR : status.charAt(0) == '4' ? Level.WARN : Level.INFO;
    fields.message = text.substring(request, close);
    fields.request =
        isRequest
            ? new LineFields.Request(
                text.substring(request, methodEnd),
                text.substring(methodEnd + 1, Math.min(close, text.indexOf(' ', methodEnd + 1))),
                status)
            : new LineFields.Request("-", "", status);
    return fields;
  }

  @Override
  public String describe() {
    return "an access log";
  }
}

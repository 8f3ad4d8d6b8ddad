package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * Parses access logs in the common and combined formats of nginx, Apache and Tomcat, and those that
 * begin with the time. The HTTP status gives the level.
 */
final class AccessLayout implements Layout {
  private static final TimeFormat TIMES = new TimeFormat("dd/MMM/yyyy:HH:mm:ss[.S][ X]");
  private static final int LONGEST_METHOD = 16;

  @Override
  public @Nullable LineFields read(String text) {
    int start = text.startsWith("[") ? 1 : text.indexOf(" [") + 2;
    Timestamp time = Chars.at(text, start - 1) == '[' ? TIMES.match(text, start) : null;
    time = time == null && start == 1 ? KnownTimes.ISO.match(text, start) : time;
    if (time == null) {
      return null;
    }
    int end = start + time.text().length();
    int request = text.indexOf(" \"", end) + 2;
    // An application that writes such a time may also quote a request, after its level.
    boolean isInPlace = request == end + 3 || (request > end && time.format() == TIMES);
    int close = isInPlace ? text.indexOf("\" ", request) : -1;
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
    fields.isRecord = true;
    fields.setLevel(
        status.charAt(0) == '5' ? Level.ERROR : status.charAt(0) == '4' ? Level.WARN : Level.INFO);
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

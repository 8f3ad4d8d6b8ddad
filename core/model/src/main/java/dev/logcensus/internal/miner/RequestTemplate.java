package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

/**
 * Builds the template of a request in an access log, such as {@code GET /carts/<*>/items 200}.
 * Unlike a path in a message, this path says what happened, so its plain segments are kept.
 */
final class RequestTemplate {
  private static final int MOST_SEGMENTS = 6;
  private static final int LONGEST_SEGMENT = 32;
  private static final int LONGEST_PATH = MOST_SEGMENTS * (LONGEST_SEGMENT + 1) + 1;

  private RequestTemplate() {}

  /** Builds the template, without the query. The method must be letters and the status digits. */
  static String of(String method, String target, String status, UserMasks masks) {
    int length = Math.min(target.length(), LONGEST_PATH);
    char[] path = new char[length + 2];
    target.getChars(0, length, path, 0);
    masks.hide(target, length, path, 0);
    StringBuilder template = new StringBuilder(method).append(' ');
    int at = 0;
    for (int segments = 0; path[at] == '/' && segments < MOST_SEGMENTS; segments++) {
      int start = ++at;
      while (at < length && "/?#;".indexOf(path[at]) < 0) {
        at++;
      }
      template.append('/');
      template.append(isName(path, start, at) ? new String(path, start, at - start) : VARIABLE);
    }
    return template.append(at == 0 ? VARIABLE : "").append(' ').append(status).toString();
  }

  private static boolean isName(char[] path, int start, int end) {
    if (end - start == 2 && path[start] == 'v' && Character.isDigit(path[start + 1])) {
      return true; // the version of an API
    }
    int seen = 0;
    for (int i = start; i < end; i++) {
      if (!Character.isLetter(path[i]) && "-_.".indexOf(path[i]) < 0) {
        return false;
      }
      seen |= CharClasses.of(path[i]);
    }
    return end - start <= LONGEST_SEGMENT && !WordClassifier.isOpaque(path, start, end, seen);
  }
}

package dev.logcensus.internal.rules;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/**
 * Counts the ways in which a regular expression can advance without reading a character.
 *
 * <p>A mask runs on a budget of characters read. That cannot stop {@code (?:|)(?:|)...}, which
 * backtracks through all its empty alternatives and reads nothing, so such masks are refused.
 */
final class EmptyMatches {
  /**
   * A piece of an expression.
   *
   * @param ways at least 1, and an upper bound
   */
  private record Piece(boolean mayBeEmpty, double ways) {
    static final Piece EMPTY = new Piece(true, 1);
    static final Piece CHARACTER = new Piece(false, 1);

    Piece then(Piece next) {
      return new Piece(mayBeEmpty && next.mayBeEmpty, ways * next.ways);
    }

    Piece or(Piece other) {
      boolean both = mayBeEmpty && other.mayBeEmpty;
      return new Piece(
          mayBeEmpty || other.mayBeEmpty, both ? ways + other.ways : Math.max(ways, other.ways));
    }

    Piece repeated(double least) {
      if (least == 0) {
        return or(EMPTY);
      }
      return mayBeEmpty ? new Piece(true, least * Math.pow(ways, least)) : this;
    }
  }

  /** Masks that people write have fewer than ten. */
  private static final double MOST_WAYS = 256;

  private static final String ESCAPE =
      "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxNb]\\{[^}]*}|\\\\k<\\w+>|\\\\c.|\\\\\\d+|\\\\.";
  private static final String FLAGS = "\\(\\?[a-zA-Z-]*\\)";
  private static final String GROUP = "\\((?:\\?(?:<?[=!]|<\\w+>|>|[a-zA-Z-]*:))?";
  private static final String QUANTIFIER = "(?:[?*+]|\\{\\d+,?\\d*})[?+]?";
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join("|", ESCAPE, FLAGS, GROUP, QUANTIFIER, "\\[\\^?]?", "."), Pattern.DOTALL);
  private static final Pattern ZERO_WIDTH =
      Pattern.compile("[$^]|\\\\[AbBGzZk1-9].*|\\\\Q\\\\E|" + FLAGS);

  /** The flag x lets spaces stand anywhere, even inside a quantifier. */
  private static final Pattern COMMENTS_FLAG = Pattern.compile("\\(\\?[a-zA-Z]*x");

  private final Deque<String> tokens = new ArrayDeque<>();

  private EmptyMatches(String regex) {
    TOKEN.matcher(regex).results().forEach(token -> tokens.add(token.group()));
  }

  /** The expression must be one that compiles. */
  static boolean areTooMany(String regex) {
    boolean ignoresSpaces = COMMENTS_FLAG.matcher(regex).find();
    String bare = ignoresSpaces ? regex.replaceAll("(\\\\.)| ", "$1") : regex;
    return new EmptyMatches(bare).alternatives().ways > MOST_WAYS;
  }

  /** Reads up to and including the end of the group. */
  private Piece alternatives() {
    Piece all = Piece.CHARACTER;
    do {
      all = all.or(sequence());
    } while ("|".equals(tokens.poll()));
    return all;
  }

  private Piece sequence() {
    Piece sequence = Piece.EMPTY;
    while (nextMatches("(?s)(?![|)]).+")) {
      Piece piece = atom(tokens.remove());
      while (nextMatches(QUANTIFIER)) {
        piece = piece.repeated(leastRepeats(tokens.remove()));
      }
      sequence = sequence.then(piece);
    }
    return sequence;
  }

  private Piece atom(String token) {
    if (ZERO_WIDTH.matcher(token).matches()) {
      return Piece.EMPTY;
    }
    if (token.startsWith("(")) {
      Piece group = alternatives();
      boolean looksAround = token.endsWith("=") || token.endsWith("!");
      return looksAround ? new Piece(true, group.ways) : group;
    }
    for (int depth = token.startsWith("[") ? 1 : 0; depth > 0 && !tokens.isEmpty(); ) {
      String inner = tokens.remove();
      depth += inner.startsWith("[") ? 1 : inner.equals("]") ? -1 : 0;
    }
    return Piece.CHARACTER;
  }

  private boolean nextMatches(String regex) {
    return !tokens.isEmpty() && tokens.element().matches(regex);
  }

  private static double leastRepeats(String quantifier) {
    return switch (quantifier.charAt(0)) {
      case '+' -> 1;
      case '{' -> Double.parseDouble(quantifier.replaceFirst("\\{(\\d+).*", "$1"));
      default -> 0;
    };
  }
}

package dev.logcensus.internal.miner;

/**
 * Classifies characters for the template miner. Each class is a bit, so that one OR over a word
 * says what it is made of.
 */
final class CharClasses {
  static final int LOWER = 1;
  static final int UPPER = 1 << 1;
  static final int DIGIT = 1 << 2;

  /** A letter without case, a combining mark or an underscore. */
  static final int CASELESS = 1 << 3;

  static final int NOT_HEX = 1 << 4;

  /** A letter of a script that puts no spaces between words, or half a surrogate pair. */
  static final int UNSPACED = 1 << 5;

  /** White space, control characters and whatever else is invisible. */
  static final int SPACE = 1 << 6;

  /** Punctuation that belongs to a word when it stands inside one. */
  static final int JOINER = 1 << 7;

  static final int DOT = 1 << 8;
  static final int SLASH = 1 << 9;
  static final int AT = 1 << 10;

  /** Punctuation that may stand between the items of a list of values. */
  static final int SEPARATOR = 1 << 11;

  /** A sign that belongs to the value that follows it directly. */
  static final int SIGN = 1 << 12;

  static final int QUOTE = 1 << 13;

  static final int WORD = LOWER | UPPER | DIGIT | CASELESS;

  /**
   * Replaces the characters that a user's mask matched. It counts as a digit, which makes its word
   * a value.
   */
  static final char HIDDEN = '\uFFFC';

  private static final String OPENING_QUOTES = "\"'`“‘„«「『＂";
  private static final String CLOSING_QUOTES = "\"'`”’“»」』＂";
  private static final char[] LATIN = new char[256];

  static {
    for (char c = 0; c < LATIN.length; c++) {
      int kind = classify(c);
      kind |= ".-'@/\\+%#$~".indexOf(c) >= 0 ? JOINER : 0;
      kind |= ",;:|#/-+&=".indexOf(c) >= 0 ? SEPARATOR : 0;
      kind |= "-+~".indexOf(c) >= 0 ? SIGN : 0;
      kind |= c == '.' ? DOT : c == '@' ? AT : c == '/' || c == '\\' ? SLASH : 0;
      LATIN[c] = (char) (Character.digit(c, 16) >= 0 ? kind & ~NOT_HEX : kind);
    }
  }

  private CharClasses() {}

  static int of(char c) {
    return c < LATIN.length ? LATIN[c] : classify(c);
  }

  static boolean is(char c, int kinds) {
    return (of(c) & kinds) != 0;
  }

  static boolean isHex(char c) {
    int kind = of(c);
    return (kind & WORD) != 0 && (kind & NOT_HEX) == 0;
  }

  static char closingQuote(char opening) {
    return CLOSING_QUOTES.charAt(OPENING_QUOTES.indexOf(opening));
  }

  private static int classify(char c) {
    return switch (Character.getType(c)) {
      case Character.LOWERCASE_LETTER -> LOWER | NOT_HEX;
      case Character.UPPERCASE_LETTER, Character.TITLECASE_LETTER -> UPPER | NOT_HEX;
      case Character.DECIMAL_DIGIT_NUMBER -> DIGIT | NOT_HEX;
      case Character.OTHER_LETTER,
          Character.MODIFIER_LETTER,
          Character.LETTER_NUMBER,
          Character.NON_SPACING_MARK,
          Character.COMBINING_SPACING_MARK,
          Character.CONNECTOR_PUNCTUATION ->
          isUnspaced(c) ? UNSPACED : CASELESS | NOT_HEX;
      case Character.SURROGATE -> UNSPACED;
      case Character.CURRENCY_SYMBOL -> SIGN;
      case Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.CONTROL,
          Character.FORMAT,
          Character.PRIVATE_USE,
          Character.UNASSIGNED ->
          isUnspaced(c) && c > '\u3000' ? UNSPACED : SPACE;
      default -> classifySymbol(c);
    };
  }

  private static int classifySymbol(char c) {
    return switch (c) {
      case HIDDEN -> DIGIT | NOT_HEX;
      case '’', '・' -> JOINER;
      case '，', '、', '：' -> SEPARATOR;
      default -> OPENING_QUOTES.indexOf(c) >= 0 ? QUOTE : 0;
    };
  }

  private static boolean isUnspaced(char c) {
    return (c >= 0x3005 && c <= 0x9FFF) // kana and Han
        || (c >= 0x0E00 && c <= 0x109F) // Thai, Lao, Tibetan, Myanmar
        || (c >= 0x1780 && c <= 0x17FF) // Khmer
        || (c >= 0xF900 && c <= 0xFAFF) // compatibility Han
        || (c >= 0xFF66 && c <= 0xFF9F); // half-width kana
  }
}

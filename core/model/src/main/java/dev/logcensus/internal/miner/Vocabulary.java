package dev.logcensus.internal.miner;

/**
 * Looks up the roles of the few words whose meaning matters to masking and learning, such as units
 * and month names. A lookup ignores case and which digits a word has, since masking must not depend
 * on them.
 */
final class Vocabulary {
  /** A unit, which is part of the value before it. */
  static final int UNIT = 1;

  static final int CALENDAR = 1 << 1;

  /** A value that is spelled as a word. */
  static final int CONSTANT = 1 << 2;

  /** A technical term that looks like a value but is not one. */
  static final int TERM = 1 << 3;

  static final int HTTP_METHOD = 1 << 4;

  /** Ends a host name or a file name. */
  static final int ENDING = 1 << 5;

  /** A key whose value says what happened. */
  static final int MESSAGE_KEY = 1 << 6;

  /** A key whose value is one of a few fixed alternatives. */
  static final int STATE_KEY = 1 << 7;

  /** A word that tells one statement from another, such as "start" or "error". */
  static final int OUTCOME = 1 << 8;

  static final int PREPOSITION = 1 << 9;

  /** A preposition that is often followed by a name. */
  static final int AGENT = 1 << 10;

  /** A noun that is often followed by a name. */
  static final int NAMED = 1 << 11;

  /** Followed by credentials in an Authorization header. */
  static final int SCHEME = 1 << 12;

  /** An operator of SQL that is spelled as a word. */
  static final int COMPARISON = 1 << 13;

  private static final int MASKING = UNIT | CALENDAR | CONSTANT | TERM | MESSAGE_KEY | SCHEME;
  private static final long[] OUTLINES = new long[(1 << 16) / Long.SIZE];
  private static final int SLOT_BITS = 11;
  private static final long[] HASHES = new long[1 << SLOT_BITS];
  private static final char[] ROLES = new char[1 << SLOT_BITS];

  static {
    add(UNIT, "b kb mb gb tb pb kib mib gib tib byte bytes kbytes bit bits kbps mbps gbps");
    add(UNIT, "kb/s mb/s gb/s b/s ns µs ms s h sec secs min mins hr hrs nanos micros millis msec");
    add(UNIT, "nanoseconds microseconds millisecond milliseconds second seconds minute minutes");
    add(UNIT, "hour hours day days week weeks hz khz mhz ghz am pm usd eur gbp jpy cny chf");
    add(UNIT, "utc gmt cet cest eet eest bst est edt cst cdt mst mdt pst pdt ist jst kst");
    add(CALENDAR, "jan feb mar apr may jun jul aug sep sept oct nov dec january february march");
    add(CALENDAR, "april june july august september october november december mon tue wed thu");
    add(CALENDAR, "fri sat sun monday tuesday wednesday thursday friday saturday sunday");
    add(CONSTANT, "true false null nil nan localhost");
    add(TERM, "ipv4 oauth2 utf-8 base64 sha-256 log4j slf4j k8s i/o and/or tcp/ip ssl/tls");
    add(TERM, "read/write input/output");
    add(HTTP_METHOD, "get head post put delete patch options connect trace");
    add(ENDING, "com net org edu gov mil int info biz dev app cloud xyz local localdomain lan");
    add(ENDING, "internal corp svc example txt log csv tsv json xml yaml yml properties conf");
    add(ENDING, "html pdf doc docx xls xlsx png jpg jpeg gif zip tar jar war tmp dat exe sql");
    add(MESSAGE_KEY, "msg message event event_type eventtype event_name eventname action op");
    add(MESSAGE_KEY, "operation");
    add(STATE_KEY, "state status phase stage mode result outcome level type reason method");
    add(STATE_KEY, "transition transitioned transitioning");
    add(OUTCOME, "start stop open close begin end up down on off in out ok done error failure");
    add(OUTCOME, "success successful complete timeout ready idle active inactive busy lost found");
    add(OUTCOME, "not no sent read write create update delete login logout input request data");
    add(OUTCOME, "valid invalid available unavailable online offline hit miss shutdown startup");
    add(PREPOSITION, "for from by to on at in of with as via");
    add(AGENT, "for from by");
    add(NAMED, "user username host hostname account tenant customer client app package topic");
    add(NAMED, "service node device interface table database group project");
    add(COMPARISON, "in like is between not");
    add(SCHEME, "bearer basic");
  }

  private Vocabulary() {}

  static int roles(char[] text, int start, int end) {
    return ROLES[slotOf(hash(text, start, end))];
  }

  /**
   * Returns the roles that masking needs. A bit filter rules out most words without hashing them.
   */
  static int maskingRoles(char[] text, int start, int end) {
    int outline = outline(text, start, end);
    return (OUTLINES[outline >>> 6] & (1L << outline)) == 0 ? 0 : roles(text, start, end) & MASKING;
  }

  /** Returns 16 bits made from a word's length and its first, middle and last letter. */
  private static int outline(char[] text, int start, int end) {
    int letters = letter(text[start]) << 10 | letter(text[(start + end) >>> 1]) << 5;
    return ((letters | letter(text[end - 1])) + (end - start) * 40_503) & 0xFFFF;
  }

  /** Returns five bits of a letter, or 0 for any digit. */
  private static int letter(char c) {
    return c & 31 & (c << 25 >> 31);
  }

  private static long hash(char[] text, int start, int end) {
    long hash = 0;
    for (int i = start; i < end; i++) {
      hash = hash * 131 + ((text[i] ^ '0') < 10 ? '0' : text[i] | 0x20);
    }
    return hash;
  }

  /** Whether a word reads as an action or its result, as "started" and "timeout" do. */
  static boolean isOutcome(char[] text, int start, int end) {
    return (roles(text, start, end) & OUTCOME) != 0
        || endsWith(text, end, "ed")
        || endsWith(text, end, "ing")
        || endsWith(text, end, "tion")
        || endsWith(text, end, "error");
  }

  /** Whether the key that ends just before {@code sign} names a secret, like {@code dbPassword}. */
  static boolean isSecretKey(char[] text, int sign) {
    int end = text[sign - 1] == ' ' ? sign - 1 : sign;
    // Before a colon, the short names are as likely to be words of a sentence.
    boolean isKey = text[sign] != ':';
    return switch (text[end - 1] | 0x20) {
      case 'w' -> endsInWord(text, end, "pw");
      case 's' -> isKey && (endsInWord(text, end, "pass") || endsWith(text, end, "credentials"));
      case 'd' ->
          endsWith(text, end, "password")
              || endsInWord(text, end, "passwd")
              || (isKey && endsInWord(text, end, "pwd"));
      case 'e' -> endsWith(text, end, "passphrase") || endsInWord(text, end, "cookie");
      case 't' -> endsInWord(text, end, "secret");
      case 'y' ->
          endsInWord(text, end, "apikey")
              || endsWith(text, end, "secretkey")
              || endsWith(text, end, "accesskey")
              || endsWith(text, end, "privatekey")
              || endsWith(text, end, "_key")
              || endsWith(text, end, "-key");
      // In prose, "invalid token:" is followed by a reason.
      case 'n' ->
          (endsInWord(text, end, "token") || endsInWord(text, end, "pin"))
              && (isKey || !WordClassifier.isProse(text, ValueSpans.skipBlanks(text, sign + 1)));
      default -> false;
    };
  }

  /** Whether the suffix is a word of its own, or the last one of a compound. */
  private static boolean endsInWord(char[] text, int end, String suffix) {
    int start = end - suffix.length();
    return endsWith(text, end, suffix)
        && (!CharClasses.is(text[start - 1], CharClasses.LOWER | CharClasses.UPPER)
            || (CharClasses.is(text[start], CharClasses.UPPER)
                && CharClasses.is(text[start - 1], CharClasses.LOWER)));
  }

  /** Compares without regard to case. */
  static boolean endsWith(char[] text, int end, String suffix) {
    int start = end - suffix.length();
    for (int i = suffix.length() - 1; i >= 0; i--) {
      if (start < 0 || (text[start + i] | 0x20) != (suffix.charAt(i) | 0x20)) {
        return false;
      }
    }
    return true;
  }

  private static int slotOf(long hash) {
    int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    while (HASHES[slot] != hash && HASHES[slot] != 0) {
      slot = (slot + 1) & (HASHES.length - 1);
    }
    return slot;
  }

  private static void add(int role, String words) {
    for (String word : words.split(" ", -1)) {
      char[] text = word.toCharArray();
      long hash = hash(text, 0, text.length);
      int slot = slotOf(hash);
      HASHES[slot] = hash;
      ROLES[slot] = (char) (ROLES[slot] | role);
      if ((role & MASKING) != 0) {
        int outline = outline(text, 0, text.length);
        OUTLINES[outline >>> 6] |= 1L << outline;
      }
    }
  }
}

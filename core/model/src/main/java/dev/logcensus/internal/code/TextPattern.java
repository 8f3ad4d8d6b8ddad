package dev.logcensus.internal.code;

import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Matches messages against a template: constant parts with anything between them. The first part
 * starts a text and the last one ends it; either may be empty. Matching allocates nothing.
 */
final class TextPattern {
  static final TextPattern ANY = new TextPattern(List.of("", ""));
  static final int NO_FIT = -1;

  /** Of a long text, only this many characters at each end are read. */
  static final int EDGE = 4096;

  /** A text of this length with this character in its middle has had the rest cut out there. */
  static final int CUT_LENGTH = Statement.MAX_TEXT;

  static final char CUT_MARK = '…';

  /** So many constant characters are evidence enough of whose a text is. */
  static final int TELLING_WEIGHT = 24;

  /** A start of this length tells patterns apart. */
  private static final int GOOD_START = 4;

  /** The least length of a part that {@link PatternIndex} can look for anywhere in a text. */
  static final int KEY_LENGTH = 11;

  private final String[] parts;
  private final int key;
  private final int weight;

  TextPattern(List<String> parts) {
    this.parts = parts.toArray(String[]::new);
    this.weight = parts.stream().mapToInt(String::length).sum();
    this.key =
        parts.get(0).length() >= GOOD_START
            ? -1
            : IntStream.range(1, parts.size())
                .filter(i -> parts.get(i).length() >= KEY_LENGTH)
                .findFirst()
                .orElse(-1);
  }

  static boolean isLong(CharSequence text) {
    return text.length() > 2 * EDGE;
  }

  private static boolean lacksItsMiddle(CharSequence text) {
    return isLong(text) || (text.length() == CUT_LENGTH && text.charAt(CUT_LENGTH / 2) == CUT_MARK);
  }

  List<String> parts() {
    return Arrays.asList(parts);
  }

  /**
   * Returns a part that every fitting text contains, if the pattern has no good start; otherwise
   * the empty string.
   */
  String key() {
    return key < 0 ? "" : parts[key];
  }

  /** Returns the number of constant characters. */
  int weight() {
    return weight;
  }

  /** Returns the same pattern, allowing any text before or after it. */
  TextPattern opened(boolean start, boolean end) {
    List<String> opened = new ArrayList<>(parts());
    if (start && !parts[0].isEmpty()) {
      opened.add(0, "");
    }
    if (end && !parts[parts.length - 1].isEmpty()) {
      opened.add("");
    }
    return opened.size() == parts.length ? this : new TextPattern(opened);
  }

  int firstValueAt() {
    return parts[0].length();
  }

  /**
   * Returns how well a text fits: higher for more constant text and then for more anchored ends, or
   * {@link #NO_FIT}.
   */
  int fit(CharSequence text) {
    return fit(text, EDGE, Integer.MAX_VALUE);
  }

  /**
   * The same with less work.
   *
   * @param edge how many characters at each end of a long text are searched
   * @param enough after so many constant characters have been found, the rest are taken on trust
   */
  int fit(CharSequence text, int edge, int enough) {
    int length = text.length();
    String first = parts[0];
    String last = parts[parts.length - 1];
    int end = length - last.length();
    if (length < weight
        || (parts.length == 1 && length != weight)
        || !occursAt(text, first, 0)
        || !occursAt(text, last, end)) {
      return NO_FIT;
    }
    int found = weight;
    int from = first.length();
    int sought = first.length() + last.length();
    for (int i = 1; i < parts.length - 1 && sought < enough; i++) {
      sought += parts[i].length();
      int at =
          isLong(text) ? findAtEdges(text, parts[i], from, end, edge) : find(text, parts[i], from);
      if (at >= 0 && at + parts[i].length() <= end) {
        from = at + parts[i].length();
      } else if (lacksItsMiddle(text)
          && i != key
          && (!first.isEmpty() || i > 1 || !last.isEmpty())) {
        // The part may be in the middle, which is not read.
        found -= parts[i].length();
      } else {
        return NO_FIT;
      }
    }
    // A little punctuation is no evidence for the parts that were not seen.
    return found < Math.min(weight, 6)
        ? NO_FIT
        : 4 * found + (first.isEmpty() ? 0 : 2) + (last.isEmpty() ? 0 : 1);
  }

  static boolean occursAt(CharSequence text, String part, int at) {
    if (text instanceof String string) {
      return string.startsWith(part, at);
    }
    if (at < 0 || at + part.length() > text.length()) {
      return false;
    }
    for (int i = 0; i < part.length(); i++) {
      if (text.charAt(at + i) != part.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int find(CharSequence text, String part, int from) {
    if (text instanceof String string) {
      return string.indexOf(part, from);
    }
    return text instanceof StringBuilder builder
        ? builder.indexOf(part, from)
        : findWithin(text, part, from, text.length());
  }

  private static int findAtEdges(CharSequence text, String part, int from, int end, int edge) {
    int at = findWithin(text, part, from, edge);
    return at >= 0 ? at : findWithin(text, part, Math.max(from, text.length() - edge), end);
  }

  private static int findWithin(CharSequence text, String part, int from, int end) {
    char first = part.charAt(0);
    for (int at = from; at <= end - part.length(); at++) {
      if (text.charAt(at) == first && occursAt(text, part, at)) {
        return at;
      }
    }
    return -1;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TextPattern pattern && Arrays.equals(parts, pattern.parts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(parts);
  }
}

package dev.logcensus.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Measures and cuts {@link Printable} text in the cells of a terminal. */
public final class TextWidth {
  private static final int EMOJI_STYLE = 0xfe0f;

  /**
   * Where stretches of double-width characters begin and end, in turn: Unicode's East Asian Wide
   * and Fullwidth. The symbol blocks that mix both widths count as wide, which never overflows.
   */
  private static final int[] WIDE_EDGES = {
    0x1100, 0x1160, 0x231a, 0x231c, 0x2329, 0x232b, 0x23e9, 0x23f4, 0x25fd, 0x25ff, 0x2614, 0x2713,
    0x2728, 0x27c0, 0x2b1b, 0x2b1d, 0x2b50, 0x2b56, 0x2e80, 0xa4d0, 0xa960, 0xa980, 0xac00, 0xd7a4,
    0xf900, 0xfb00, 0xfe10, 0xfe1a, 0xfe30, 0xfe70, 0xff01, 0xff61, 0xffe0, 0xffe7, 0x16fe0,
    0x1b300, 0x1d300, 0x1d377, 0x1f000, 0x1fb00, 0x20000, 0x40000
  };

  private TextWidth() {}

  public static int of(String text) {
    return text.codePoints().map(TextWidth::of).sum();
  }

  /** Returns the text, or as much of its start as fits before an ellipsis. */
  public static String cut(String text, int width) {
    if (of(text) <= Math.max(0, width)) {
      return text;
    }
    int end = 0;
    for (int room = width - 1 - of(text.codePointAt(0));
        room >= 0;
        room -= of(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return width < 1 ? "" : text.substring(0, end) + "…";
  }

  /** Breaks a sentence at spaces into lines that fit. A word that is too long is cut. */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    for (String word : text.split(" ", -1)) {
      int last = lines.size() - 1;
      if (last >= 0 && of(lines.get(last)) + 1 + of(word) <= width) {
        lines.set(last, lines.get(last) + " " + word);
      } else {
        lines.add(cut(word, width));
      }
    }
    return lines;
  }

  private static int of(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return codePoint == EMOJI_STYLE ? 1 : 0; // it widens the narrow symbol before it
    }
    int found = Arrays.binarySearch(WIDE_EDGES, codePoint);
    int edgesPassed = found >= 0 ? found + 1 : -found - 1;
    return 1 + edgesPassed % 2;
  }
}

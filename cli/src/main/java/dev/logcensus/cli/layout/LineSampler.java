package dev.logcensus.cli.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Picks the lines from which a layout is inferred. */
public final class LineSampler {
  private LineSampler() {}

  /** Returns at most {@code most} lines, evenly spread and in their order. */
  public static <T> List<T> spread(List<T> lines, int most) {
    if (lines.size() <= most) {
      return lines;
    }
    List<T> picked = new ArrayList<>();
    for (long i = 0; i < most; i++) {
      picked.add(lines.get((int) (i * lines.size() / most)));
    }
    return picked;
  }

  /**
   * Returns the lines that could begin an event, with at most a few of each wording, so that the
   * first words of one frequent message are not taken for a part of the header.
   */
  static List<String> candidates(List<String> lines) {
    Map<Integer, Integer> copies = new HashMap<>();
    List<String> candidates = new ArrayList<>();
    for (String line : lines) {
      String name = line.substring(0, Chars.skipLetters(line, 0));
      boolean isPythonException = name.endsWith("Error") && !name.equals("Error");
      if (!line.isBlank()
          && !isPythonException
          && !Chars.isIndented(line)
          && !TraceInText.isTrace(line)
          && copies.merge(wording(line), 1, Integer::sum) <= 3) {
        candidates.add(line);
      }
    }
    return candidates;
  }

  private static int wording(String line) {
    int hash = 0;
    for (int i = 0; i < Math.min(line.length(), 200); i++) {
      char c = line.charAt(i);
      hash = c > 'f' ? hash * 31 + c : hash;
    }
    return hash;
  }
}

package dev.logcensus.internal.miner;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Applies the regular expressions that the user gave as masks, with a limit on steps so that a bad
 * pattern cannot hang the census.
 */
final class UserMasks {
  /** Enough for a pattern that is quadratic in the 512 characters examined. */
  private static final int STEPS_PER_MASK = 400_000;

  private final MeteredText metered = new MeteredText();
  private final Matcher[] matchers;

  UserMasks(List<Pattern> masks) {
    matchers = masks.stream().map(mask -> mask.matcher("")).toArray(Matcher[]::new);
  }

  boolean isEmpty() {
    return matchers.length == 0;
  }

  /** Overwrites each match in {@code copy}, or all of it if a mask cannot finish. */
  void hide(String message, int length, char[] copy, int offset) {
    for (Matcher matcher : matchers) {
      metered.reset(message, length);
      try {
        matcher.reset(metered);
        while (matcher.find()) {
          Arrays.fill(copy, offset + matcher.start(), offset + matcher.end(), CharClasses.HIDDEN);
        }
      } catch (OutOfSteps | StackOverflowError e) {
        Arrays.fill(copy, offset, offset + length, CharClasses.HIDDEN);
        return;
      } finally {
        metered.reset("", 0);
      }
    }
  }

  private static final class MeteredText implements CharSequence {
    private String text = "";
    private int length;
    private int stepsLeft;

    void reset(String text, int length) {
      this.text = text;
      this.length = length;
      stepsLeft = STEPS_PER_MASK;
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new OutOfSteps();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return length;
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text.substring(0, length);
    }
  }

  private static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }
}

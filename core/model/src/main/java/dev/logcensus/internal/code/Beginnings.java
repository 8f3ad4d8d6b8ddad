package dev.logcensus.internal.code;

import dev.logcensus.internal.text.WordHashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which statement wrote the messages that fit one pattern, by the first three words of
 * their first value. It is an immutable tree with a level for each word. A branch that has seen
 * many different words is replaced by its usual answer, since those words are evidently data.
 */
final class Beginnings {
  static final Beginnings NONE = new Beginnings(null, new int[0], new Beginnings[0]);

  private static final int WORDS = 3;
  private static final int CHARS = 32;

  /** Each answer has cost a stack walk, so these bound the walks that one statement can cause. */
  private static final int MOST_ANSWERS = 64;

  private static final int MOST_AFTER_A_WORD = 8;

  /** Holds for every message that gets this far. Null if the next word decides. */
  private final @Nullable Finding answer;

  private final int[] words;
  private final Beginnings[] branches;

  private Beginnings(@Nullable Finding answer, int[] words, Beginnings[] branches) {
    this.answer = answer;
    this.words = words;
    this.branches = branches;
  }

  /** Returns null if no message has begun like this one. Its value starts at {@code from}. */
  @Nullable Finding answerFor(CharSequence text, int from) {
    Beginnings node = this;
    int to = Math.min(text.length(), from + CHARS);
    for (int at = from; node.answer == null; ) {
      long word = WordHashes.next(text, at, to);
      int branch = Arrays.binarySearch(node.words, WordHashes.hashOf(word));
      if (branch < 0) {
        return null;
      }
      node = node.branches[branch];
      at = WordHashes.endOf(word);
    }
    return node.answer;
  }

  /**
   * Adds the answer for a message. An earlier answer stays, unless the new one fits the message
   * better.
   *
   * @param isForAll whether the answer holds however the value begins
   */
  Beginnings with(Finding found, String text, int from, boolean isForAll) {
    return with(found, text, from, Math.min(text.length(), from + CHARS), isForAll ? WORDS : 0);
  }

  /** Returns the answer that was given most often, or null if there is none. */
  @Nullable Finding usualAnswer() {
    List<Finding> all = answers();
    List<String> templates = all.stream().map(Finding::template).toList();
    return all.stream()
        .max(Comparator.comparingInt(one -> Collections.frequency(templates, one.template())))
        .orElse(null);
  }

  /** Returns roughly the bytes that it keeps alive. */
  int bytes() {
    int bytes = answer == null ? 64 : 24;
    for (Beginnings branch : branches) {
      bytes += 8 + branch.bytes();
    }
    return bytes;
  }

  private Beginnings with(Finding found, String text, int at, int to, int depth) {
    if (answer != null) {
      return found.pattern.fit(text) > answer.pattern.fit(text) ? leaf(found) : this;
    }
    if (depth == WORDS) {
      return leaf(found);
    }
    long word = WordHashes.next(text, at, to);
    int place = Arrays.binarySearch(words, WordHashes.hashOf(word));
    Beginnings old = place < 0 ? NONE : branches[place];
    Beginnings branch = old.with(found, text, WordHashes.endOf(word), to, depth + 1);
    if (branch.equals(old)) {
      return this;
    }
    int[] nextWords = words;
    List<Beginnings> nextBranches = new ArrayList<>(Arrays.asList(branches));
    if (place < 0) {
      nextWords = Arrays.copyOf(words, words.length + 1);
      nextWords[words.length] = WordHashes.hashOf(word);
      Arrays.sort(nextWords);
      nextBranches.add(-place - 1, branch);
    } else {
      nextBranches.set(place, branch);
    }
    Beginnings next = new Beginnings(null, nextWords, nextBranches.toArray(NONE.branches));
    boolean isData = next.answers().size() >= (depth == 0 ? MOST_ANSWERS : MOST_AFTER_A_WORD);
    return isData ? leaf(next.usualAnswer()) : next;
  }

  private List<Finding> answers() {
    return answer != null
        ? List.of(answer)
        : Arrays.stream(branches).flatMap(branch -> branch.answers().stream()).toList();
  }

  private static Beginnings leaf(@Nullable Finding answer) {
    return new Beginnings(answer, NONE.words, NONE.branches);
  }
}

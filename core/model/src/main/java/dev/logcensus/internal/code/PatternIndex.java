package dev.logcensus.internal.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the pattern that fits a text best. It tries only the few that may fit, and does not
 * allocate.
 *
 * <p>Patterns with a constant start are in a trie that reads only the characters that tell them
 * apart. Of the others, one part of each is indexed by its groups of four characters at {@link
 * #STRIDE} consecutive offsets, so that reading a group at every STRIDE-th place of a text cannot
 * miss it. That is done near the ends of the text only. What is left has only short parts, and is
 * tried on every text.
 */
final class PatternIndex {
  private static final int GROUP = 4;
  private static final int STRIDE = TextPattern.KEY_LENGTH - GROUP + 1;

  /** Stands for no pattern. */
  static final int NONE = -1;

  /** Of a text that is longer than this, only the head and the tail are searched for keys. */
  private static final int WHOLE = 512;

  /** A facade's prefix is shorter than this. */
  private static final int HEAD = 192;

  private static final int TAIL = 64;

  /** Set in the result of a search if more than one pattern fitted. */
  private static final long SEVERAL = Long.MIN_VALUE;

  /** The patterns whose start ends at {@code position}, and the others by their character there. */
  private static final class TrieNode {
    int position;
    int[] patterns = {};
    char[] characters = {};
    TrieNode[] children = {};
  }

  /** A group at {@code offset} in a part, and the next group in the same bucket or -1. */
  private record CharGroup(int characters, int pattern, String part, int offset, int next) {}

  private final TextPattern[] patterns;
  private final TrieNode root;
  private final int[] unindexed;
  private final CharGroup[] groups;
  private final int[] buckets;

  PatternIndex(List<TextPattern> patterns) {
    this.patterns = patterns.toArray(TextPattern[]::new);
    List<Integer> anchored = new ArrayList<>();
    List<Integer> floating = new ArrayList<>();
    List<Integer> rest = new ArrayList<>();
    for (int i = 0; i < patterns.size(); i++) {
      TextPattern pattern = patterns.get(i);
      if (!pattern.key().isEmpty()) {
        floating.add(i);
      } else {
        (pattern.parts().get(0).isEmpty() ? rest : anchored).add(i);
      }
    }
    root = trie(anchored, patterns, 0);
    unindexed = toArray(rest);
    groups = new CharGroup[floating.size() * STRIDE];
    // Nearly all buckets are empty, so that the processor can guess that the next one is.
    buckets =
        new int[Integer.highestOneBit(Math.max(1, groups.length)) * (groups.length < 256 ? 32 : 8)];
    Arrays.fill(buckets, -1);
    int count = 0;
    for (int pattern : floating) {
      String part = patterns.get(pattern).key();
      int first = rarestRun(part);
      for (int offset = first; offset < first + STRIDE; offset++) {
        int characters = groupAt(part, offset);
        groups[count] =
            new CharGroup(characters, pattern, part, offset, buckets[bucket(characters)]);
        buckets[bucket(characters)] = count++;
      }
    }
  }

  /**
   * Returns the index of the pattern that fits best, the first if several tie, or {@link #NONE}. A
   * long pattern is compared in full only if its ends and first parts do not set it apart.
   */
  int bestFor(CharSequence text) {
    long best = search(text, TextPattern.TELLING_WEIGHT);
    if (best < 0) {
      best = search(text, Integer.MAX_VALUE);
    }
    return best == 0 ? NONE : Integer.MAX_VALUE - (int) best;
  }

  /** Returns where the first value starts in a text that fits this pattern, or none. */
  int firstValueOf(int pattern) {
    return pattern == NONE ? 0 : patterns[pattern].firstValueAt();
  }

  /**
   * This is one method on purpose. The JIT compiles a method of this size by itself. Smaller ones
   * it copies into the framework's log call, where it has no budget left to inline {@code charAt},
   * and the search then takes five times as long.
   */
  private long search(CharSequence text, int enough) {
    long best = 0;
    int length = text.length();
    for (TrieNode node = root; node.position <= length; ) {
      for (int pattern : node.patterns) {
        best = better(best, pattern, patterns[pattern].fit(text, HEAD, enough));
      }
      int child =
          node.position < length && node.characters.length > 0
              ? Arrays.binarySearch(node.characters, text.charAt(node.position))
              : -1;
      if (child < 0) {
        break;
      }
      node = node.children[child];
    }
    for (int at = 0; groups.length > 0 && at <= length - GROUP; at += STRIDE) {
      if (at == HEAD && length > WHOLE) {
        at = length - TAIL;
      }
      int characters = groupAt(text, at);
      for (int i = buckets[bucket(characters)]; i >= 0; i = groups[i].next()) {
        CharGroup group = groups[i];
        if (group.characters() == characters
            && TextPattern.occursAt(text, group.part(), at - group.offset())) {
          best = better(best, group.pattern(), patterns[group.pattern()].fit(text, HEAD, enough));
        }
      }
    }
    for (int pattern : unindexed) {
      best = better(best, pattern, patterns[pattern].fit(text, HEAD, enough));
    }
    return best;
  }

  /**
   * A result holds the fit above the complement of the index, so that the greater one is better.
   */
  private static long better(long best, int pattern, int fit) {
    if (fit == TextPattern.NO_FIT) {
      return best;
    }
    long rank = (long) fit << Integer.SIZE | (Integer.MAX_VALUE - pattern);
    return best == 0 || best == rank ? rank : Math.max(best & ~SEVERAL, rank) | SEVERAL;
  }

  int bytes() {
    return 36 * groups.length + 4 * buckets.length;
  }

  /**
   * Returns the offset in a part whose groups share their buckets with the fewest groups so far.
   */
  private int rarestRun(String part) {
    return IntStream.rangeClosed(0, Math.min(64, part.length() - GROUP - STRIDE + 1))
        .boxed()
        .min(
            Comparator.comparingLong(
                first ->
                    IntStream.range(first, first + STRIDE)
                        .filter(at -> buckets[bucket(groupAt(part, at))] >= 0)
                        .count()))
        .orElse(0);
  }

  private static TrieNode trie(List<Integer> members, List<TextPattern> patterns, int from) {
    TrieNode node = new TrieNode();
    for (node.position = from; !members.isEmpty(); node.position++) {
      List<Integer> ended = new ArrayList<>();
      Map<Character, List<Integer>> branches = new TreeMap<>();
      for (int member : members) {
        String start = patterns.get(member).parts().get(0);
        // The depth of the trie is bounded, whatever the patterns.
        if (members.size() == 1 || node.position >= Math.min(start.length(), 128)) {
          ended.add(member);
        } else {
          branches.computeIfAbsent(start.charAt(node.position), c -> new ArrayList<>()).add(member);
        }
      }
      if (!ended.isEmpty() || branches.size() > 1) {
        node.patterns = toArray(ended);
        node.characters = new char[branches.size()];
        node.children = new TrieNode[branches.size()];
        int i = 0;
        for (var branch : branches.entrySet()) {
          node.characters[i] = branch.getKey();
          node.children[i++] = trie(branch.getValue(), patterns, node.position + 1);
        }
        break;
      }
    }
    return node;
  }

  private static int groupAt(CharSequence text, int at) {
    return text.charAt(at) << 24
        ^ text.charAt(at + 1) << 16
        ^ text.charAt(at + 2) << 8
        ^ text.charAt(at + 3);
  }

  private int bucket(int characters) {
    return ((characters * 0x9E3779B1) >>> 16) & (buckets.length - 1);
  }

  private static int[] toArray(List<Integer> numbers) {
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }
}

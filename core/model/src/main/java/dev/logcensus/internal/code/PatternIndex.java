package dev.logcensus.internal.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Narrows many patterns down to the few that a text may fit, without allocating.
 *
 * <p>Patterns with a constant start are in a trie that reads only the characters that tell them
 * apart. Of the others, one part of each is indexed by its groups of four characters at {@link
 * #STRIDE} consecutive offsets, so that reading a group at every STRIDE-th place of a text cannot
 * miss it. What is left has only short parts, and is tried on every text.
 */
final class PatternIndex {
  private static final int GROUP = 4;
  private static final int STRIDE = TextPattern.KEY_LENGTH - GROUP + 1;

  /** Folds the candidates for a text into one number. A negative one ends the visit. */
  interface Visitor {
    int visit(int state, int pattern, CharSequence text);
  }

  /** The patterns whose start ends at {@code position}, and the others by their character there. */
  private static final class TrieNode {
    int position;
    int[] patterns = {};
    char[] characters = {};
    TrieNode[] children = {};
  }

  /** A group at {@code offset} in a part, and the next group in the same bucket or -1. */
  private record CharGroup(int characters, int pattern, String part, int offset, int next) {}

  private final TrieNode root;
  private final int[] unindexed;
  private final CharGroup[] groups;
  private final int[] buckets;

  PatternIndex(List<TextPattern> patterns) {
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
    buckets = new int[Integer.highestOneBit(Math.max(1, groups.length)) * 4];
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
   * Visits every pattern that fits, some perhaps twice, and a few that do not. Those whose words
   * come early in the text are visited first.
   */
  int visit(CharSequence text, int initial, Visitor visitor) {
    int state = initial;
    int length = text.length();
    for (TrieNode node = root; node.position <= length; ) {
      state = visitAll(node.patterns, text, state, visitor);
      if (state < 0) {
        return state;
      }
      int child =
          node.position < length
              ? Arrays.binarySearch(node.characters, text.charAt(node.position))
              : -1;
      if (child < 0) {
        break;
      }
      node = node.children[child];
    }
    if (groups.length > 0 && TextPattern.isLong(text)) {
      state = visitKeys(text, 0, TextPattern.EDGE, state, visitor);
      state = visitKeys(text, length - TextPattern.EDGE, length, state, visitor);
    } else if (groups.length > 0) {
      state = visitKeys(text, 0, length, state, visitor);
    }
    return visitAll(unindexed, text, state, visitor);
  }

  private static int visitAll(int[] patterns, CharSequence text, int initial, Visitor visitor) {
    int state = initial;
    for (int i = 0; i < patterns.length && state >= 0; i++) {
      state = visitor.visit(state, patterns[i], text);
    }
    return state;
  }

  private int visitKeys(CharSequence text, int from, int to, int initial, Visitor visitor) {
    int state = initial;
    for (int at = from; at <= to - GROUP && state >= 0; at += STRIDE) {
      int characters = groupAt(text, at);
      for (int i = buckets[bucket(characters)]; i >= 0 && state >= 0; i = groups[i].next()) {
        CharGroup group = groups[i];
        if (group.characters() == characters
            && TextPattern.occursAt(text, group.part(), at - group.offset())) {
          state = visitor.visit(state, group.pattern(), text);
        }
      }
    }
    return state;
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

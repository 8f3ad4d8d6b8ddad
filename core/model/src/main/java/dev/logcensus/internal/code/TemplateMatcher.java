package dev.logcensus.internal.code;

import dev.logcensus.internal.statement.Statement.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks the template for a text among those of one logger and level. It is immutable, so any thread
 * may match, and matching allocates nothing and reads only the ends of a long text.
 *
 * <p>Start with {@link #EMPTY}, and for each built message:
 *
 * <ol>
 *   <li>Call {@link #match}. If it answers, count the event under that finding.
 *   <li>Otherwise capture the stack, and on the finder's thread call {@link TemplateFinder#find},
 *       count the event under its answer, and publish what {@link TemplateFinder#extend} returns.
 *   <li>If the budget for stacks is spent, count the event under {@link #closest}. Keep a budget
 *       for each matcher, since a text that two statements could have written never gets a match.
 *   <li>Now and then treat a matched text as in step 2 all the same. That samples the sources, and
 *       finds a statement in an unrelated class whose texts fit a known template.
 * </ol>
 *
 * <p>The matcher also holds the statements of the same classes that have not been seen yet. A text
 * that fits one of those gets no match, so a general template such as {@code Failed <*>} cannot
 * take the events of a more specific one, whichever comes first. Once the stack has shown that a
 * logger writes text without constant words, texts that fit no statement and start with the same
 * word match that {@code TEXT} finding. So a flood of SQL costs no stacks, and a rare statement in
 * the midst of it still gets one. That match is only a guess, since a statement in a class that has
 * not been read may start with the same word: treat it as in step 2 if its words are new.
 */
public final class TemplateMatcher {
  private static final int MAX_RIVALS = 512;
  private static final int MAX_PATTERNS = 2048;

  /** Texts with more first words than this are taken to start with anything. */
  private static final int MAX_LEADS = 64;

  private static final int LEAD_LENGTH = 12;

  /**
   * The state of a search holds the best entry plus one, then this flag, then the fit. It is
   * negative once an outline has settled the search.
   */
  private static final int UNSURE = 1 << 12;

  private static final int FIT_SHIFT = 13;

  /** A statement with this many constant characters is not mistaken for a part of a value. */
  private static final int DISTINCTIVE_WEIGHT = 12;

  public static final TemplateMatcher EMPTY =
      new TemplateMatcher(List.of(), Set.of(), Finding.text(null), new int[0], null);

  /**
   * One pattern.
   *
   * @param row the same for all entries with one template: the index of the first
   * @param seen whether a stack has shown a text that fits to be this statement's
   * @param contested whether a stack has shown a text that fits to have no template
   * @param beats the rows that a text of this statement has also fitted
   */
  private record KnownPattern(
      Finding finding, int row, boolean seen, boolean contested, BitSet beats) {}

  private final KnownPattern[] entries;
  private final Set<String> surveyed;
  private final Finding wordless;
  private final int[] leads;
  private final PatternIndex index;

  /**
   * For each entry that was seen and that no other resembles, its outline. If that is the first
   * thing to fit a text, the rest of the text is not read.
   */
  private final @Nullable TextPattern[] outlines;

  private final PatternIndex.Visitor ranking = this::rank;

  private TemplateMatcher(
      List<KnownPattern> entries,
      Set<String> surveyed,
      Finding wordless,
      int[] leads,
      @Nullable TemplateMatcher before) {
    this.entries = entries.toArray(KnownPattern[]::new);
    this.surveyed = surveyed;
    this.wordless = wordless;
    this.leads = leads;
    this.index =
        before != null && before.entries.length == entries.size()
            ? before.index
            : new PatternIndex(entries.stream().map(e -> e.finding().pattern).toList());
    this.outlines = before == null ? new TextPattern[0] : findOutlines(before);
  }

  /** Compares only the pairs of entries that the matcher before this one has not compared. */
  private @Nullable TextPattern[] findOutlines(TemplateMatcher before) {
    BitSet beaten = new BitSet();
    for (KnownPattern entry : entries) {
      entry.beats().stream().filter(row -> row != entry.row()).forEach(beaten::set);
    }
    @Nullable TextPattern[] found = new TextPattern[entries.length];
    for (int i = 0; i < entries.length; i++) {
      KnownPattern entry = entries[i];
      TextPattern pattern = entry.finding().pattern;
      if (entry.seen()
          && !entry.contested()
          && !beaten.get(entry.row())
          && pattern.weight() >= DISTINCTIVE_WEIGHT) {
        boolean wasSeen = i < before.entries.length && before.entries[i].seen();
        TextPattern outline =
            wasSeen ? before.outlines[i] : pattern.outline(TextPattern.TELLING_WEIGHT);
        int firstToCompare = wasSeen ? before.entries.length : 0;
        found[i] =
            outline == null || coversAnother(entry, outline, firstToCompare) ? null : outline;
      }
    }
    return found;
  }

  private boolean coversAnother(KnownPattern entry, TextPattern outline, int from) {
    return Arrays.stream(entries, from, entries.length)
        .anyMatch(other -> other.row() != entry.row() && outline.covers(other.finding().pattern));
  }

  /**
   * Returns the finding for a text, or null if only the stack can tell. Its source is that of the
   * first statement seen with the template. The same instance is returned by later matchers too.
   */
  public @Nullable Finding match(CharSequence text) {
    int state = index.visit(text, 0, ranking);
    if (state == 0) {
      return leads.length >= MAX_LEADS
              || (leads.length > 0 && Arrays.binarySearch(leads, lead(text)) >= 0)
          ? wordless
          : null;
    }
    KnownPattern best = bestOf(state);
    return (state & UNSURE) == 0 && best.seen() && !best.contested() ? best.finding() : null;
  }

  /**
   * Returns the likeliest finding for a text, seen or not; a {@code TEXT} finding if nothing fits.
   */
  public Finding closest(CharSequence text) {
    int state = index.visit(text, 0, ranking);
    return state == 0 || (bestOf(state).contested() && !bestOf(state).seen())
        ? wordless
        : bestOf(state).finding();
  }

  /**
   * Returns a test for the texts of one template that is quicker than {@link #match}, or null if
   * the template resembles another too much for that.
   */
  public @Nullable Predicate<String> quickTest(String template) {
    for (int i = 0; i < outlines.length; i++) {
      TextPattern outline = outlines[i];
      if (outline != null && entries[i].finding().template().equals(template)) {
        return text -> outline.fit(text) != TextPattern.NO_FIT;
      }
    }
    return null;
  }

  /** Whether a stack has shown that the logger writes text without constant words. */
  public boolean hasSeenText() {
    return leads.length > 0;
  }

  /** Whether the text fits some statement of the classes that were read, seen or not. */
  public boolean fitsAny(CharSequence text) {
    return index.visit(text, 0, ranking) != 0;
  }

  /**
   * Returns roughly the bytes that it keeps alive, for a caller that bounds its matchers together.
   */
  public int bytes() {
    return 300
        + index.bytes()
        + 80 * (int) Arrays.stream(outlines).filter(Objects::nonNull).count()
        + 160 * surveyed.size()
        + Arrays.stream(entries).mapToInt(entry -> 120 + entry.finding().bytes()).sum();
  }

  private KnownPattern bestOf(int state) {
    return entries[(state & (UNSURE - 1)) - 1];
  }

  private int rank(int state, int candidate, CharSequence text) {
    TextPattern outline = state == 0 ? outlines[candidate] : null;
    if (outline != null) {
      return outline.fit(text) == TextPattern.NO_FIT ? 0 : Integer.MIN_VALUE | (candidate + 1);
    }
    KnownPattern entry = entries[candidate];
    int fit = Math.min(entry.finding().pattern.fit(text), Integer.MAX_VALUE >> FIT_SHIFT);
    if (fit == TextPattern.NO_FIT) {
      return state;
    }
    int taken = fit << FIT_SHIFT | (state & UNSURE) | (candidate + 1);
    if (state == 0) {
      return taken;
    }
    KnownPattern best = bestOf(state);
    int bestFit = state >> FIT_SHIFT;
    if (entry.row() == best.row()) {
      return (entry.seen() == best.seen() ? fit > bestFit : entry.seen()) ? taken : state;
    }
    boolean entryWon = entry.beats().get(best.row());
    boolean bestWon = best.beats().get(entry.row());
    boolean take = entryWon == bestWon ? fit > bestFit : entryWon;
    boolean sure = entryWon != bestWon && (take ? fit > bestFit : bestFit > fit);
    return (take ? taken : state) | (sure ? 0 : UNSURE);
  }

  /** Returns a hash of the first word and what comes before it, with all digits alike. */
  private static int lead(CharSequence text) {
    int hash = 0;
    boolean inWord = false;
    for (int i = 0; i < Math.min(text.length(), LEAD_LENGTH); i++) {
      char next = text.charAt(i);
      boolean letter = Character.isLetter(next);
      if (inWord && !letter) {
        break;
      }
      inWord = letter;
      hash = Character.isDigit(next) ? hash : 31 * hash + next;
    }
    return hash;
  }

  boolean hasSurveyed(String neighbourhood) {
    return surveyed.contains(neighbourhood) || surveyed.size() >= MAX_RIVALS;
  }

  /** Learns that {@code text} belongs to {@code found}, and that the rivals exist. */
  TemplateMatcher with(Finding found, String text, String neighbourhood, List<Finding> rivals) {
    List<KnownPattern> next = new ArrayList<>(Arrays.asList(entries));
    boolean isText = found.origin() == Origin.TEXT;
    if (!isText) {
      add(next, List.of(found), MAX_PATTERNS);
    }
    add(next, rivals, MAX_RIVALS);
    BitSet fitting = new BitSet();
    for (int i = 0; i < next.size(); i++) {
      KnownPattern entry = next.get(i);
      if (entry.finding().pattern.fit(text) != TextPattern.NO_FIT) {
        fitting.set(entry.row());
        next.set(
            i,
            new KnownPattern(
                entry.finding(),
                entry.row(),
                entry.seen(),
                entry.contested() || isText,
                entry.beats()));
      }
    }
    next.replaceAll(
        entry -> isSame(entry.finding(), found) ? confirmed(entry, found, fitting) : entry);

    int[] nextLeads = leads;
    if (isText && leads.length < MAX_LEADS && Arrays.binarySearch(leads, lead(text)) < 0) {
      nextLeads = Arrays.copyOf(leads, leads.length + 1);
      nextLeads[leads.length] = lead(text);
      Arrays.sort(nextLeads);
    }
    Set<String> nextSurveyed = surveyed;
    if (!hasSurveyed(neighbourhood)) {
      nextSurveyed = new HashSet<>(surveyed);
      nextSurveyed.add(neighbourhood);
    } else if (nextLeads.length == leads.length && next.equals(Arrays.asList(entries))) {
      return this;
    }
    return new TemplateMatcher(
        next, nextSurveyed, isText && leads.length == 0 ? found : wordless, nextLeads, this);
  }

  private static KnownPattern confirmed(KnownPattern entry, Finding found, BitSet fitting) {
    BitSet beats = (BitSet) fitting.clone();
    beats.or(entry.beats());
    return new KnownPattern(
        entry.seen() ? entry.finding() : found,
        entry.row(),
        true,
        entry.contested() || found.route.provisional(),
        beats);
  }

  private static boolean isSame(Finding a, Finding b) {
    return a.pattern.equals(b.pattern) && a.template().equals(b.template());
  }

  private static void add(List<KnownPattern> entries, List<Finding> findings, int limit) {
    Map<String, Integer> rows = new HashMap<>();
    Set<List<Object>> present = new HashSet<>();
    for (KnownPattern entry : entries) {
      rows.put(entry.finding().template(), entry.row());
      present.add(List.of(entry.finding().template(), entry.finding().pattern));
    }
    BitSet none = new BitSet(0);
    for (Finding finding : findings) {
      if (entries.size() < limit && present.add(List.of(finding.template(), finding.pattern))) {
        int row = rows.computeIfAbsent(finding.template(), template -> entries.size());
        entries.add(new KnownPattern(finding, row, false, false, none));
      }
    }
  }
}

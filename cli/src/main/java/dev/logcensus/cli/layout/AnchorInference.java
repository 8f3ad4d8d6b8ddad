package dev.logcensus.cli.layout;

import dev.logcensus.cli.layout.Anchors.Found;
import dev.logcensus.cli.layout.Anchors.Levels;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Infers from sample lines whether a log's header has a time and a level, and at which tokens. The
 * result is an {@link Anchors}.
 */
final class AnchorInference {
  private static final int MOST_TOKENS = 12;
  private static final int MOST_TOKENS_BEFORE_TIME = 6;

  /** Trying every known pattern on every token is slow, so only this many lines vote. */
  private static final int VOTERS = 40;

  /** A thread's name without brackets may have this many words more than the usual one. */
  private static final int SLACK = 3;

  private AnchorInference() {}

  /**
   * Returns null if too few lines share a header.
   *
   * @param isRest whether these are only the lines that another layout did not fit
   */
  static @Nullable Anchors infer(List<String> lines, boolean isRest) {
    TimeFormat times = timePattern(lines);
    Anchors timed = times == null ? null : withTime(times, lines, isRest);
    return timed != null || isRest ? timed : withLevelAlone(lines);
  }

  private static @Nullable Anchors withTime(TimeFormat times, List<String> all, boolean isRest) {
    List<Found> timed =
        find(
            new Anchors(times, Levels.NONE, MOST_TOKENS_BEFORE_TIME, MOST_TOKENS_BEFORE_TIME), all);
    int timeAt = usual(timed, found -> found.timeAt);
    timed.removeIf(found -> Math.abs(found.timeAt - timeAt) > (timeAt == 0 ? 0 : SLACK));
    List<String> lines = timed.stream().map(found -> found.scanner.line).toList();
    Anchors anchors = withLevel(times, timeAt, lines);
    boolean hasLevel = anchors.levels() != Levels.NONE;
    boolean leads = anchors.firstAt() == 0;
    // Most lines of a log may be continuations, and a few bare messages may begin with a time.
    boolean isEnough =
        isRest
            ? leads && lines.size() >= (hasLevel ? 2 : 3)
            : lines.size() * (!leads ? 2 : hasLevel ? 100 : 10) >= all.size();
    long withMessage =
        timed.stream().filter(it -> it.scanner.next() < it.scanner.line.length()).count();
    return isEnough && withMessage * 2 > timed.size() ? anchors : null;
  }

  private static Anchors withLevel(TimeFormat times, int timeAt, List<String> lines) {
    for (Levels levels : List.of(Levels.WORDS, Levels.LETTERS)) {
      List<Found> found = find(new Anchors(times, levels, MOST_TOKENS, MOST_TOKENS), lines);
      found.removeIf(line -> line.level == null);
      int levelAt = usual(found, line -> line.levelAt);
      found.removeIf(
          line -> Math.abs(line.levelAt - levelAt) > (levels == Levels.WORDS ? SLACK : 0));
      if (found.size() * 10 >= lines.size() * 8 && standsOut(found, timeAt, levelAt)) {
        int firstAt = Math.min(timeAt, levelAt);
        return new Anchors(
            times, levels, firstAt == 0 ? 0 : firstAt + SLACK, Math.max(timeAt, levelAt) + SLACK);
      }
    }
    int most = timeAt == 0 ? 0 : timeAt + SLACK;
    return new Anchors(times, Levels.NONE, most, most);
  }

  /** Far from the time, a word such as "error" in small letters is a part of a frequent message. */
  private static boolean standsOut(List<Found> found, int timeAt, int levelAt) {
    return levelAt <= timeAt + 1
        || found.stream().filter(AnchorInference::isMarked).count() * 2 > found.size();
  }

  private static boolean isMarked(Found found) {
    HeaderScanner scanner = found.scanner;
    String token = scanner.line.substring(Math.min(scanner.start, scanner.end), scanner.end);
    return token.equals(token.toUpperCase(Locale.ROOT))
        || token.endsWith("]")
        || scanner.isDelimited();
  }

  private static @Nullable Anchors withLevelAlone(List<String> lines) {
    List<Found> found = find(new Anchors(null, Levels.WORDS, SLACK, SLACK), lines);
    found.removeIf(line -> !isMarked(line));
    int levelAt = usual(found, line -> line.levelAt);
    int most = levelAt == 0 ? 0 : levelAt + 1;
    found.removeIf(line -> line.levelAt > most);
    return found.size() * 2 > lines.size() ? new Anchors(null, Levels.WORDS, most, most) : null;
  }

  /**
   * Returns the pattern that most lines have first. A number since 1970 counts only where none
   * does.
   */
  private static @Nullable TimeFormat timePattern(List<String> lines) {
    Map<TimeFormat, Integer> votes = new LinkedHashMap<>();
    for (String line : LineSampler.spread(lines, VOTERS)) {
      TimeFormat pattern = firstTime(line, KnownTimes.CALENDAR);
      pattern = pattern == null ? firstTime(line, List.of(KnownTimes.EPOCH)) : pattern;
      if (pattern != null) {
        votes.merge(pattern, 1, Integer::sum);
      }
    }
    if (votes.isEmpty()) {
      return null;
    }
    TimeFormat winner = Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    boolean hasLateDay =
        winner == KnownTimes.MONTH_FIRST
            && lines.stream()
                .anyMatch(line -> firstTime(line, KnownTimes.CALENDAR) == KnownTimes.DAY_FIRST);
    return hasLateDay ? KnownTimes.DAY_FIRST : winner;
  }

  private static @Nullable TimeFormat firstTime(String line, List<TimeFormat> patterns) {
    HeaderScanner scanner = new HeaderScanner(line);
    for (int index = 0; index <= MOST_TOKENS_BEFORE_TIME; index++) {
      int before = scanner.end;
      for (TimeFormat pattern : patterns) {
        Timestamp time = scanner.takeTime(pattern);
        if (time != null && isPlausible(time, pattern)) {
          return pattern;
        }
        scanner.end = before;
      }
      scanner.take();
    }
    return null;
  }

  /** Whether a time is valid. A number since 1970 must begin with 1 (2001 to 2033) or 2 (later). */
  private static boolean isPlausible(Timestamp time, TimeFormat pattern) {
    return time.read() != Timestamp.NONE
        && (pattern != KnownTimes.EPOCH || "12".indexOf(time.text().charAt(0)) >= 0);
  }

  static List<Found> find(Anchors anchors, List<String> lines) {
    List<Found> all = new ArrayList<>();
    for (String line : lines) {
      Found found = anchors.find(line);
      if (found != null) {
        all.add(found);
      }
    }
    return all;
  }

  /** Returns the most frequent place. */
  private static int usual(List<Found> lines, ToIntFunction<Found> place) {
    int[] counts = new int[MOST_TOKENS + 1];
    int usual = 0;
    for (Found line : lines) {
      int at = place.applyAsInt(line);
      usual = ++counts[at] > counts[usual] ? at : usual;
    }
    return usual;
  }
}

package dev.logcensus.cli.layout;

import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads lines by the steps that {@link LayoutPattern} made of the user's pattern. */
record PatternLayout(List<Step> steps) implements Layout {
  private static final int LONGEST_FIELD = 1000;

  /** What a step takes. */
  enum Kind {
    LITERAL,
    PADDING,
    TIME,
    LEVEL,
    LOGGER,
    METHOD,
    ANY_TEXT,
    LINE_BREAK,
    MESSAGE
  }

  /**
   * One conversion of the pattern, or one character.
   *
   * @param times for a time; null if it may have any known format
   */
  record Step(Kind kind, char literal, @Nullable TimeFormat times) {
    Step(Kind kind) {
      this(kind, ' ', null);
    }
  }

  @Override
  public @Nullable LineFields read(String text) {
    Attempt attempt = new Attempt(text);
    return attempt.matches(0, 0) ? attempt.fields : null;
  }

  @Override
  public String describe() {
    return "the given pattern";
  }

  /** Tries the ways to divide one text among the steps. Fields are set on the way back. */
  private final class Attempt {
    final String text;
    final LineFields fields = new LineFields();

    /** The steps and places that have failed. Without them, each field would multiply the time. */
    final Set<Long> failed = new HashSet<>();

    Attempt(String text) {
      this.text = text;
    }

    boolean matches(int index, int at) {
      if (index == steps.size()) {
        return Chars.skip(text, at, " ") == text.length();
      }
      Step step = steps.get(index);
      return switch (step.kind) {
        case LITERAL -> Chars.at(text, at) == step.literal && matches(index + 1, at + 1);
        case TIME -> matchesTime(index, at);
        case LEVEL -> matchesLevel(index, at);
        case LINE_BREAK ->
            at == text.length()
                ? endsEarly("")
                : text.charAt(at) == '\n' && matches(index + 1, at + 1);
        case MESSAGE -> matchesMessage(index, at);
        default -> matchesRun(index, at);
      };
    }

    boolean matchesTime(int index, int at) {
      TimeFormat times = steps.get(index).times;
      Timestamp time = times == null ? KnownTimes.at(text, at) : times.match(text, at);
      if (time == null || !matches(index + 1, at + time.text().length())) {
        return false;
      }
      fields.time = time;
      return true;
    }

    boolean matchesLevel(int index, int at) {
      int end = Chars.skipWord(text, at);
      if (end == at || !matches(index + 1, end)) {
        return false;
      }
      fields.levelText = text.substring(at, end);
      fields.setLevel(LevelNames.ofAnyForm(fields.levelText));
      return true;
    }

    /** A message of several lines puts the rest of the layout after its last line. */
    boolean matchesMessage(int index, int at) {
      for (int end = text.length(); end >= at; end--) {
        if (matches(index + 1, end)) {
          fields.message = text.substring(at, end);
          return true;
        }
      }
      return endsEarly(text.substring(at));
    }

    boolean endsEarly(String message) {
      fields.message = message;
      fields.isIncomplete = true;
      return true;
    }

    /** Padding takes as much as it can, and the other fields as little. */
    boolean matchesRun(int index, int at) {
      long place = (long) index << Integer.SIZE | at;
      if (!failed.isEmpty() && failed.contains(place)) {
        return false;
      }
      Kind kind = steps.get(index).kind;
      boolean isName = kind == Kind.LOGGER || kind == Kind.METHOD;
      int spaces = kind == Kind.PADDING ? Chars.skip(text, at, " ") - at : 0;
      for (int length = spaces; length > 0 && length <= LONGEST_FIELD; length--) {
        if (matches(index + 1, at + length)) {
          return true;
        }
      }
      for (int end = at; end - at <= LONGEST_FIELD; end++) {
        if ((end > at || !isName) && matches(index + 1, end)) {
          fields.logger = kind == Kind.LOGGER ? text.substring(at, end) : fields.logger;
          return true;
        }
        if (end == text.length() || !takes(kind, text.charAt(end))) {
          break;
        }
      }
      failed.add(place);
      return false;
    }
  }

  private static boolean takes(Kind kind, char c) {
    return switch (kind) {
      case LOGGER -> !Character.isWhitespace(c);
      case METHOD -> Character.isJavaIdentifierPart(c) || "<>?-".indexOf(c) >= 0;
      case ANY_TEXT -> c != '\n';
      default -> false;
    };
  }
}

package dev.logcensus.internal.time;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds times of one format in lines of text. The format is written in the letters of {@code
 * DateTimeFormatter}, with {@code U} for a number since 1970. Any thread may use it.
 */
public final class TimeFormat {
  private static final int LONGEST_TIME = 100;
  private static final String CALENDAR_LETTERS = "yuYMLdHhkKmaE";

  /** A run of one letter, or with a count of 0 a character that stands for itself. */
  record Run(char symbol, int count) {
    boolean isName() {
      return count > 0
          && (symbol == 'a' || symbol == 'E' || ("ML".indexOf(symbol) >= 0 && count > 2));
    }
  }

  /** Steps that must all match, or if they are optional, may all be left out. */
  private record Section(List<TimeStep> steps, boolean isOptional) {}

  private final String pattern;
  private final List<Section> sections = new ArrayList<>();

  /** Takes English names. Throws IllegalArgumentException for a letter that it does not know. */
  public TimeFormat(String pattern) {
    this(pattern, false);
  }

  private TimeFormat(String pattern, boolean takesAnyLanguage) {
    this.pattern = pattern;
    Section section = begin(false);
    List<Run> calendar = new ArrayList<>();
    for (Run run : runsOf(pattern)) {
      boolean isLiteral = run.count == 0;
      if (isLiteral ? !calendar.isEmpty() : CALENDAR_LETTERS.indexOf(run.symbol) >= 0) {
        calendar.add(run);
        continue;
      }
      endCalendar(calendar, section, takesAnyLanguage);
      if (isLiteral) {
        section.steps.add(new TimeStep.Literal(String.valueOf(run.symbol)));
      } else if (run.symbol == '[' || run.symbol == ']') {
        section = begin(run.symbol == '[');
      } else {
        section.steps.add(stepOf(run.symbol));
      }
    }
    endCalendar(calendar, section, takesAnyLanguage);
    sections.removeIf(it -> it.steps.isEmpty());
  }

  /** Like the constructor, but also takes the names of months in the commonest other languages. */
  public static TimeFormat inAnyLanguage(String pattern) {
    return new TimeFormat(pattern, true);
  }

  /** Returns the time that begins at {@code start}, or null if there is none of this format. */
  public @Nullable Timestamp match(String line, int start) {
    if (start >= line.length()) {
      return null;
    }
    TimeFields fields = new TimeFields(start);
    int at = start;
    for (Section section : sections) {
      int end = at;
      for (int i = 0; i < section.steps.size() && end != TimeStep.NO_MATCH; i++) {
        end = section.steps.get(i).read(line, end, fields);
      }
      if (end != TimeStep.NO_MATCH) {
        at = end;
      } else if (!section.isOptional) {
        return null;
      }
    }
    if (at == start || at - start > LONGEST_TIME || TimeStep.digitsEnd(line, at, 1) > at) {
      return null;
    }
    return new Timestamp(
        this,
        line.substring(start, at),
        fields.minute(),
        fields.seconds,
        fields.fraction,
        fields.zone);
  }

  /** Returns the pattern without its optional parts, for a person. */
  @Override
  public String toString() {
    int optional = pattern.indexOf('[');
    return pattern.startsWith("U")
        ? "numbers since 1970"
        : optional < 0 ? pattern : pattern.substring(0, optional);
  }

  private Section begin(boolean isOptional) {
    sections.add(new Section(new ArrayList<>(), isOptional));
    return sections.get(sections.size() - 1);
  }

  private static void endCalendar(List<Run> runs, Section section, boolean takesAnyLanguage) {
    if (!runs.isEmpty()) {
      section.steps.add(new CalendarStep(runs, takesAnyLanguage));
      runs.clear();
    }
  }

  private static TimeStep stepOf(char letter) {
    return switch (letter) {
      case 's' -> new TimeStep.Seconds(false);
      case 'S', 'n' -> new TimeStep.Seconds(true);
      case 'U' -> new TimeStep.Epoch();
      case 'X', 'x', 'Z', 'z', 'V', 'O' -> new TimeStep.Zone();
      default ->
          throw new IllegalArgumentException(
              "the letter " + letter + " in a date is not supported");
    };
  }

  private static List<Run> runsOf(String pattern) {
    List<Run> runs = new ArrayList<>();
    boolean quoted = false;
    for (int i = 0, end; i < pattern.length(); i = end) {
      char symbol = pattern.charAt(i);
      end = i + 1;
      if (symbol == '\'') {
        quoted = !quoted;
      } else if (!quoted && symbol < 128 && Character.isLetter(symbol)) {
        while (end < pattern.length() && pattern.charAt(end) == symbol) {
          end++;
        }
        runs.add(new Run(symbol, end - i));
      } else {
        runs.add(new Run(symbol, !quoted && (symbol == '[' || symbol == ']') ? 1 : 0));
      }
    }
    return runs;
  }
}

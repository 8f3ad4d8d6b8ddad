package dev.logcensus.internal.time;

import java.text.ParsePosition;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a run of a time's fields down to the minute, with a {@link DateTimeFormatter}. Unlike one
 * made from the pattern itself, it takes numbers without padding, and names in any case and length.
 */
final class CalendarStep implements TimeStep {
  /** The JDK translates its levels into the first ten. */
  private static final List<String> LANGUAGES =
      List.of(
          "de", "es", "fr", "it", "ja", "ko", "pt-BR", "sv", "zh-CN", "zh-TW", "nl", "pl", "ru",
          "tr");

  /** What was read last. Neighbouring lines mostly share their minute. */
  private record Parsed(String text, TemporalAccessor fields) {}

  private final List<TimeFormat.Run> runs;
  private final boolean takesAnyLanguage;

  /** By language, where the empty one stands for English. They are built when they are needed. */
  private final Map<String, DateTimeFormatter> formatters = new ConcurrentHashMap<>();

  @SuppressWarnings("ThreadLocalUsage") // threads read different stretches of a log
  private final ThreadLocal<Parsed> last = new ThreadLocal<>();

  CalendarStep(List<TimeFormat.Run> runs, boolean takesAnyLanguage) {
    this.runs = List.copyOf(runs);
    this.takesAnyLanguage = takesAnyLanguage && runs.stream().anyMatch(TimeFormat.Run::isName);
  }

  @Override
  public int read(String line, int at, TimeFields fields) {
    if (at == line.length() || !mayBeginWith(line.charAt(at))) {
      return NO_MATCH;
    }
    Parsed parsed = last.get();
    if (parsed == null
        || !line.startsWith(parsed.text, at)
        || goesOn(line, at + parsed.text.length())) {
      parsed = parse(line, at, "");
      for (int i = 0; parsed == null && takesAnyLanguage && i < LANGUAGES.size(); i++) {
        parsed = parse(line, at, LANGUAGES.get(i));
      }
      if (parsed == null) {
        return NO_MATCH;
      }
      last.set(parsed);
    }
    fields.add(parsed.fields);
    return at + parsed.text.length();
  }

  private boolean mayBeginWith(char first) {
    TimeFormat.Run run = runs.get(0);
    if (takesAnyLanguage) {
      return true;
    }
    return run.isName()
        ? Character.isLetter(first) && (run.symbol() != 'a' || "AaPp".indexOf(first) >= 0)
        : Character.isDigit(first);
  }

  /** Whether the last field may be longer in this line than it was in the one before. */
  private boolean goesOn(String line, int end) {
    TimeFormat.Run run = runs.get(runs.size() - 1);
    return run.count() > 0 && end < line.length() && Character.isLetterOrDigit(line.charAt(end));
  }

  private @Nullable Parsed parse(String line, int at, String language) {
    ParsePosition position = new ParsePosition(at);
    TemporalAccessor fields =
        formatters.computeIfAbsent(language, this::build).parseUnresolved(line, position);
    int end = position.getIndex();
    boolean endsInWord = runs.get(runs.size() - 1).isName() && goesOn(line, end);
    return fields == null || end == at || endsInWord || lacksMonth(fields)
        ? null
        : new Parsed(line.substring(at, end), fields);
  }

  /** Each length of a name is optional, and one must be there. */
  private boolean lacksMonth(TemporalAccessor fields) {
    return !fields.isSupported(ChronoField.MONTH_OF_YEAR)
        && runs.stream().anyMatch(run -> run.isName() && "ML".indexOf(run.symbol()) >= 0);
  }

  private DateTimeFormatter build(String language) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    for (int i = 0; i < runs.size(); i++) {
      TimeFormat.Run run = runs.get(i);
      if (run.count() == 0) {
        builder.appendLiteral(run.symbol());
        if (run.symbol() == ' ' && isNumber(i + 1)) {
          // Syslog pads the day with a space.
          builder.optionalStart().appendLiteral(' ').optionalEnd();
        }
      } else if (run.isName()) {
        appendName(builder, fieldOf(run), language.isEmpty());
      } else if (fieldOf(run) != ChronoField.YEAR) {
        boolean isFixed = isNumber(i - 1) || isNumber(i + 1);
        builder.appendValue(fieldOf(run), isFixed ? 2 : 1, 2, SignStyle.NOT_NEGATIVE);
      } else if (run.count() == 2) {
        builder.appendValueReduced(ChronoField.YEAR, 2, 2, 2000);
      } else {
        builder.appendValue(ChronoField.YEAR, 4);
      }
    }
    return builder.toFormatter(Locale.forLanguageTag(language));
  }

  private boolean isNumber(int index) {
    return index >= 0
        && index < runs.size()
        && runs.get(index).count() > 0
        && !runs.get(index).isName();
  }

  /** English names are spelt out here, since loading the JDK's would slow every command's start. */
  private static void appendName(
      DateTimeFormatterBuilder builder, ChronoField field, boolean isEnglish) {
    if (field == ChronoField.AMPM_OF_DAY) {
      if (isEnglish) {
        builder.appendText(field, Map.of(0L, "AM", 1L, "PM"));
      } else {
        builder.appendText(field);
      }
    } else if (isEnglish) {
      Enum<?>[] names = field == ChronoField.DAY_OF_WEEK ? DayOfWeek.values() : Month.values();
      // British English has "Sept".
      for (int length : List.of(Integer.MAX_VALUE, 4, 3)) {
        Map<Long, String> texts = new HashMap<>();
        for (Enum<?> name : names) {
          texts.put(
              name.ordinal() + 1L,
              name.name().substring(0, Math.min(length, name.name().length())));
        }
        builder.optionalStart().appendText(field, texts).optionalEnd();
      }
    } else {
      builder.parseLenient().appendText(field, TextStyle.SHORT).parseStrict();
    }
  }

  private static ChronoField fieldOf(TimeFormat.Run run) {
    return switch (run.symbol()) {
      case 'y', 'u', 'Y' -> ChronoField.YEAR;
      case 'M', 'L' -> ChronoField.MONTH_OF_YEAR;
      case 'd' -> ChronoField.DAY_OF_MONTH;
      case 'E' -> ChronoField.DAY_OF_WEEK;
      case 'a' -> ChronoField.AMPM_OF_DAY;
      case 'm' -> ChronoField.MINUTE_OF_HOUR;
      default -> ChronoField.HOUR_OF_DAY;
    };
  }
}

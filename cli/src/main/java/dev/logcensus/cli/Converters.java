package dev.logcensus.cli;

import dev.logcensus.cli.diff.Basis;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.view.RollUp;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.DurationParser;
import dev.logcensus.internal.text.Labels;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, with the same words and messages as the MBeans. */
final class Converters {
  private Converters() {}

  static void register(CommandLine line) {
    register(line, Window.class, Window::parse);
    register(line, OrderOptions.By.class, OrderOptions.By::parse);
    register(
        line, Kind.class, typed -> Labels.parse("it", typed, List.of(Kind.values()), Kind::label));
    register(
        line,
        Basis.class,
        typed -> Labels.parse("it", typed, List.of(Basis.values()), Basis::label));
    register(line, Duration.class, Converters::seconds);
    register(line, LoggerPattern.class, typed -> new LoggerPattern(typed.strip()));
    register(line, Level.class, Scope::parseLevel);
    register(
        line,
        RollUp.class,
        typed -> Labels.parse("it", typed, List.of(RollUp.values()), RollUp::label));
  }

  /** A share, typed as 0.05 or as 5%. */
  static final class ShareConverter implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String typed) {
      if (!typed.matches("\\d*\\.?\\d+([eE]-\\d+|%)?")) {
        throw new TypeConversionException("'" + typed + "' is not a share, such as 0.05 or 5%");
      }
      return Double.parseDouble(typed.replace("%", "e-2"));
    }
  }

  private static <T> void register(CommandLine line, Class<T> type, Function<String, T> parse) {
    line.registerConverter(
        type,
        typed -> {
          try {
            return parse.apply(typed);
          } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
          }
        });
  }

  private static Duration seconds(String typed) {
    Duration time =
        DurationParser.parse(typed.matches("[\\d.]+") ? typed + "s" : typed).orElse(Duration.ZERO);
    if (time.toMillis() < 100 || time.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "'" + typed + "' is not a number of seconds from 0.1 to 86400");
    }
    return time;
  }
}

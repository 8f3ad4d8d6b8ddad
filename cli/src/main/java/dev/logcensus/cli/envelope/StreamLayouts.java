package dev.logcensus.cli.envelope;

import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.cli.layout.Layouts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layouts of each stream of a log. Streams share those of the whole sample, so that the pods of
 * one service give the same rows, unless a program's own lines show that it writes another.
 */
record StreamLayouts(Layouts shared, Map<String, Layouts> byProgram) {
  private static final int MOST_PROGRAMS = 24;

  /** Pids, and the endings that tell one pod or container of a program from the next. */
  private static final Pattern INSTANCE =
      Pattern.compile("(?:-[a-z0-9]{6,10})?-[a-z0-9]{5}\\b|\\b[a-z]*+\\d\\w*+");

  static StreamLayouts detect(List<Contents> sample, @Nullable LayoutPattern pattern) {
    Map<String, List<String>> programs = new LinkedHashMap<>();
    for (Contents line : sample) {
      programs
          .computeIfAbsent(programOf(line.stream), absent -> new ArrayList<>())
          .add(firstLine(line.text));
    }
    Layouts shared =
        Layouts.detect(sample.stream().map(line -> firstLine(line.text)).toList(), pattern);
    Map<String, Layouts> own = new LinkedHashMap<>();
    if (programs.size() > 1 && pattern == null) {
      programs.entrySet().stream()
          .sorted(Comparator.comparingInt(program -> -program.getValue().size()))
          .limit(MOST_PROGRAMS)
          .forEach(
              program -> {
                Layouts layouts = Layouts.detect(program.getValue(), null);
                if (3 * fieldsRead(layouts, program.getValue())
                    > 4 * fieldsRead(shared, program.getValue())) {
                  own.put(program.getKey(), layouts);
                }
              });
    }
    return new StreamLayouts(shared, own);
  }

  Layouts of(@Nullable String stream) {
    return byProgram.isEmpty() ? shared : byProgram.getOrDefault(programOf(stream), shared);
  }

  Stream<Layouts> all() {
    return Stream.concat(Stream.of(shared), byProgram.values().stream());
  }

  static String firstLine(String text) {
    int end = text.indexOf('\n');
    return end < 0 ? text : text.substring(0, end);
  }

  private static String programOf(@Nullable String stream) {
    return stream == null ? "" : INSTANCE.matcher(stream).replaceAll("");
  }

  /** Counts the levels and the classes, which a wrong layout seldom finds. */
  private static long fieldsRead(Layouts layouts, List<String> lines) {
    return lines.stream()
        .map(layouts::split)
        .filter(Objects::nonNull)
        .mapToLong(
            it -> (it.hasLevel ? 1 : 0) + (it.logger != null && it.logger.indexOf('.') > 0 ? 1 : 0))
        .sum();
  }
}

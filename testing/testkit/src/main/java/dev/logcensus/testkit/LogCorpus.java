package dev.logcensus.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Log lines with their true templates: read from tab-separated files, or generated. */
public final class LogCorpus {
  private static final String HEADER = "level\tlogger\ttemplate\tmessage";
  private static final String VARIABLE = "<*>";

  private LogCorpus() {}

  /** One line. In {@code template}, {@code <*>} marks a variable. */
  public record Line(String level, String logger, String template, String message) {
    /** The template as a format string, interned as a constant in code would be. */
    public String format() {
      return template.replace(VARIABLE, "{}").intern();
    }

    /** The values of the variables; empty strings if the message does not fit the template. */
    public String[] arguments() {
      String[] fixed = template.split(Pattern.quote(VARIABLE), -1);
      Matcher values =
          Pattern.compile(
                  Stream.of(fixed)
                      .map(part -> Pattern.quote(part).replaceAll(" +", "\\\\E\\\\s+\\\\Q"))
                      .collect(Collectors.joining("(.*?)")))
              .matcher(message);
      boolean fits = values.matches();
      String[] arguments = new String[fixed.length - 1];
      Arrays.setAll(arguments, i -> fits ? values.group(i + 1) : "");
      return arguments;
    }
  }

  /** The lines of each {@code .tsv} file in the folder, by the file's name without its ending. */
  public static SortedMap<String, List<Line>> read(Path folder) {
    SortedMap<String, List<Line>> files = new TreeMap<>();
    try (Stream<Path> paths = Files.list(folder)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".tsv")).toList()) {
        files.put(file.getFileName().toString().replaceFirst("\\.tsv$", ""), readFile(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the folder " + folder + ": " + e, e);
    }
    if (files.isEmpty()) {
      throw new IllegalArgumentException(folder + " holds no .tsv file");
    }
    return files;
  }

  /** All lines of the folder, or a generated corpus if the name is empty. */
  public static List<Line> readOrGenerate(String folder) {
    return folder.isEmpty()
        ? generate(300, 8000, 1)
        : read(Path.of(folder)).values().stream().flatMap(List::stream).toList();
  }

  /** Lines of a made-up service, whose statements fire with Zipf frequencies. */
  public static List<Line> generate(int statements, int lines, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Line> corpus = new ArrayList<>();
    for (int i = 0; i < lines; i++) {
      int statement = (int) Math.pow(statements + 1, random.nextDouble()) - 1;
      corpus.add(GeneratedLines.line(statement, random));
    }
    return corpus;
  }

  private static List<Line> readFile(Path file) throws IOException {
    List<String> rows = Files.readAllLines(file);
    if (rows.isEmpty() || !rows.get(0).endsWith(HEADER)) {
      throw new IllegalArgumentException(file + ":1: the header must be " + HEADER);
    }
    List<Line> lines = new ArrayList<>();
    for (int i = 1; i < rows.size(); i++) {
      String[] cells = rows.get(i).split("\t", 4);
      if (cells.length == 4) {
        lines.add(new Line(cells[0], cells[1].intern(), cells[2], cells[3]));
      } else if (!rows.get(i).isBlank()) {
        throw new IllegalArgumentException(file + ":" + (i + 1) + ": expected four columns");
      }
    }
    return lines;
  }
}

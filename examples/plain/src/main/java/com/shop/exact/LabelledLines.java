package com.shop.exact;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns files of log lines, labelled with their templates, back into the calls that wrote them. */
final class LabelledLines {
  private static final String HEADER = "level\tlogger\ttemplate\tmessage";
  private static final String VARIABLE = "<*>";

  private LabelledLines() {}

  /** Reads every {@code .tsv} file of the folder. The exception's message is for the user. */
  static List<LogCall> read(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(file -> file.toString().endsWith(".tsv")).sorted().toList();
    } catch (IOException e) {
      throw new IOException("cannot read the folder " + folder + ": " + e, e);
    }
    if (files.isEmpty()) {
      throw new IOException(folder + " holds no .tsv file");
    }
    List<LogCall> lines = new ArrayList<>();
    for (Path file : files) {
      List<String> rows = Files.readAllLines(file);
      if (rows.isEmpty() || !rows.get(0).endsWith(HEADER)) {
        throw new IOException(file + ":1: the header must be " + HEADER);
      }
      for (int number = 2; number <= rows.size(); number++) {
        if (!rows.get(number - 1).isBlank()) {
          lines.add(parse(rows.get(number - 1), file + ":" + number));
        }
      }
    }
    return lines;
  }

  private static LogCall parse(String row, String place) throws IOException {
    String[] cells = row.split("\t", 4);
    if (cells.length < 4) {
      throw new IOException(place + ": expected four columns");
    }
    // A message without arguments counts as a literal only if a class holds it, so each gets one.
    String template = cells[2].contains(VARIABLE) ? cells[2] : cells[2] + VARIABLE;
    return new LogCall(
        cells[0],
        cells[1],
        template.replace(VARIABLE, "{}").intern(),
        arguments(template, cells[3]));
  }

  /**
   * Returns what the message has in place of each variable, or empty strings if it does not fit.
   */
  private static List<String> arguments(String template, String message) {
    List<String> constants =
        Stream.of(template.split(Pattern.quote(VARIABLE), -1)).map(Pattern::quote).toList();
    Matcher match = Pattern.compile(String.join("(.*?)", constants)).matcher(message);
    boolean fits = match.matches();
    List<String> arguments = new ArrayList<>();
    for (int group = 1; group <= match.groupCount(); group++) {
      arguments.add(fits ? match.group(group) : "");
    }
    return arguments;
  }
}

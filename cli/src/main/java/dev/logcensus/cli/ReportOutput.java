package dev.logcensus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFileException;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Stack;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that choose a report's format, and where it goes. */
final class ReportOutput {
  enum Format {
    TEXT,
    HTML,
    JSON,
    CSV
  }

  @Option(
      names = "--html",
      arity = "0..1",
      paramLabel = "FILE.html",
      parameterConsumer = PageName.class,
      description = "Make a page.")
  private @Nullable String html;

  @Option(names = "--json", description = "Make one line of JSON.")
  private boolean json;

  @Option(names = "--csv", description = "Make CSV.")
  private boolean csv;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file, by default in the format of its extension.")
  private @Nullable Path output;

  /** Takes the next word only if it names a page, so that an input may follow --html as well. */
  static final class PageName implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      option.setValue(
          !words.empty() && words.peek().matches("(?i)[^-].*\\.html?") ? words.pop() : "");
    }
  }

  /** Fails if the options make no sense, so call it before reading any input. */
  Format format() {
    if (Stream.of(html != null, json, csv).filter(given -> given).count() > 1) {
      throw CommandFailure.usage("give only one of --html, --json and --csv.");
    }
    Path file = file();
    if (html != null || json || csv) {
      return json ? Format.JSON : csv ? Format.CSV : Format.HTML;
    }
    String name = file == null ? "" : file.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".html", ".htm" -> Format.HTML;
      case ".json" -> Format.JSON;
      case ".csv" -> Format.CSV;
      default -> Format.TEXT;
    };
  }

  boolean isFile() {
    return file() != null;
  }

  void write(Function<Screen, String> report) {
    Path file = file();
    if (file == null) {
      Console.print(report.apply(Console.screen()));
      return;
    }
    try {
      SnapshotFile.replace(file, report.apply(Screen.PLAIN).getBytes(UTF_8));
    } catch (SnapshotFileException e) {
      throw CommandFailure.output(String.valueOf(e.getMessage()));
    }
  }

  /** Says where a page is, or how to get one in place of text on the screen. */
  void noteWritten(Format format) {
    if (format == Format.HTML && isFile()) {
      Console.note("wrote " + file() + ". Open it in a browser.");
    } else if (format == Format.TEXT && !isFile()) {
      Console.note("for a page with a chart, add --html report.html.");
    }
  }

  private @Nullable Path file() {
    Path named = html == null || html.isEmpty() ? null : Path.of(html);
    if (named != null && output != null) {
      throw CommandFailure.usage("name the file after --html or after --output, not both.");
    }
    Path file = named != null ? named : output;
    if (file != null && Files.isRegularFile(file) && SnapshotFiles.isSnapshot(file)) {
      throw CommandFailure.usage(
          file + " is a snapshot, which the report would replace. Name another.");
    }
    return file;
  }
}

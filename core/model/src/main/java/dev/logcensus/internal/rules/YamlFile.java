package dev.logcensus.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Parses a file into a tree of YAML nodes, and turns syntax errors into messages with a line and a
 * hint.
 *
 * <p>Nodes keep the text as typed, duplicate keys and line numbers. The {@code Yaml} facade would
 * lose these, and would initialise java.util.logging before the application has chosen its manager.
 */
final class YamlFile {
  static final int MAX_BYTES = 1 << 20;
  static final String TOO_LARGE = "the file is larger than 1 MB";
  static final String WRONG_FILE_HINT = "Check that this is the rules file.";

  private static final int MAX_ALIASES = 1_000;

  /** Text pasted from a web page or a chat brings these along, and no editor shows them. */
  private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Zs}&&[^ ]]");

  private static final Pattern ZERO_WIDTH =
      Pattern.compile("[\\u200B\\u200E\\u200F\\u2060\\uFEFF]");

  /** YAML allows tabs after a colon and before a comment, but SnakeYAML does not. */
  private static final Pattern ALIGNING_TABS = Pattern.compile("(?<=:)\\t+|(?<!\\t)\\t++(?=#)");

  private static final Pattern LINE_BREAK = Pattern.compile("\\R");

  private final String name;
  private final List<String> lines;

  private YamlFile(String name, String text) {
    this.name = name;
    String visible = ZERO_WIDTH.matcher(ODD_SPACE.matcher(text).replaceAll(" ")).replaceAll("");
    String spaced = ALIGNING_TABS.matcher(visible).replaceAll(" ");
    this.lines = LINE_BREAK.splitAsStream(spaced).map(String::stripTrailing).toList();
  }

  /** Returns the top of the file's one document. */
  static YamlValue read(byte[] content, String name) throws InvalidRulesException {
    if (content.length > MAX_BYTES) {
      throw new InvalidRulesException(name, 1, TOO_LARGE, WRONG_FILE_HINT);
    }
    YamlFile file = new YamlFile(name, decode(content, name));
    file.checkCharacters();
    return YamlValue.of(file, "the file", file.compose());
  }

  InvalidRulesException error(int line, String cause, String hint) {
    return new InvalidRulesException(name, line, cause, hint);
  }

  /** Returns the rest of the line on which the node ends. */
  String textAfter(Node node) {
    Mark end = node.getEndMark();
    String line = line(end);
    return line.substring(
        line.offsetByCodePoints(
            0, Math.min(end.getColumn(), line.codePointCount(0, line.length()))));
  }

  private static String decode(byte[] content, String name) throws InvalidRulesException {
    StringWriter text = new StringWriter();
    try (Reader reader = new UnicodeReader(new ByteArrayInputStream(content))) {
      reader.transferTo(text);
      return text.toString();
    } catch (IOException malformed) {
      long goodLines =
          new String(content, UTF_8).lines().takeWhile(line -> line.indexOf(0xFFFD) < 0).count();
      throw new InvalidRulesException(
          name, (int) goodLines + 1, "the text is not valid UTF-8", "Save the file as UTF-8.");
    }
  }

  private void checkCharacters() throws InvalidRulesException {
    for (int i = 0; i < lines.size(); i++) {
      int[] bad = lines.get(i).codePoints().filter(c -> !StreamReader.isPrintable(c)).toArray();
      if (bad.length > 0) {
        throw error(
            i + 1,
            "the character U+%04X is not allowed".formatted(bad[0]),
            "Remove it, and save the file as UTF-8.");
      }
    }
  }

  private Node compose() throws InvalidRulesException {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(MAX_ALIASES);
    StreamReader reader = new StreamReader(String.join("\n", lines));
    Composer composer = new Composer(new ParserImpl(reader, options), new Resolver(), options);
    Node root = null;
    try {
      while (composer.checkNode()) {
        Node document = composer.getNode();
        if (document.getTag().equals(Tag.NULL)) {
          continue; // a stray `---`
        }
        if (root != null) {
          throw error(
              document.getStartMark().getLine() + 1,
              "a second document starts here",
              "Remove the '---' above it, and join the two.");
        }
        root = document;
      }
    } catch (MarkedYAMLException e) {
      throw syntaxError(e);
      // SnakeYAML throws these at its limits, and for escapes that are out of range.
    } catch (RuntimeException e) {
      throw error(
          reader.getLine() + 1,
          "this is not usable YAML: " + e.getMessage(),
          "Write it more simply.");
    }
    if (root == null) {
      throw error(
          1,
          "the file is empty, or holds only comments",
          "Write 'types: []' for the default rules.");
    }
    return root;
  }

  private InvalidRulesException syntaxError(MarkedYAMLException e) {
    String context = String.valueOf(e.getContext());
    String problem = String.valueOf(e.getProblem());
    // What was left open is noticed only lines later, so the place where it opened says more.
    boolean leftOpen =
        context.contains("flow") || context.contains("quoted") || context.contains("simple key");
    Mark mark = leftOpen && e.getContextMark() != null ? e.getContextMark() : e.getProblemMark();
    int number = Math.min(mark.getLine() + 1, lines.size());
    String line = line(mark);
    if (problem.contains("(TAB)") || line.startsWith("\t")) {
      return error(number, "YAML does not allow a tab here", "Use spaces.");
    }
    if (line.startsWith("```")) {
      return error(number, "this line is a Markdown code fence", "Remove it, and the closing one.");
    }
    if (context.contains("alias") || problem.contains("undefined alias")) {
      return error(
          number,
          "a value that starts with * is read as an alias, and no anchor has that name",
          "Put a wildcard in quotes, as in '*.health'.");
    }
    return error(number, "this is not valid YAML: " + problem, hint(context, problem, line));
  }

  private static String hint(String context, String problem, String line) {
    if (problem.contains("escape")) {
      return "Put a value with backslashes in single quotes, as in '\\d+'.";
    }
    if (context.contains("quoted")) {
      return "Close the quote.";
    }
    if (context.contains("flow")) {
      return "Close the bracket, part its items with commas, and quote values that hold { } [ ] or a colon.";
    }
    return "Check the indentation and the space after each colon and dash, and put values with special characters in single quotes. The line is "
        + Spelling.quote(line)
        + ".";
  }

  private String line(Mark mark) {
    return mark.getLine() < lines.size() ? lines.get(mark.getLine()) : "";
  }
}

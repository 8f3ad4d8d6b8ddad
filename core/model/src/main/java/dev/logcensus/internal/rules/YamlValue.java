package dev.logcensus.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A YAML node with its file and a {@code label}, so that an error about it can give its line and
 * name.
 */
record YamlValue(YamlFile file, String label, Node node) {
  private static final String CURLY_QUOTES = "‘’‚“”„";

  static YamlValue of(YamlFile file, String label, Node node) throws InvalidRulesException {
    YamlValue value = new YamlValue(file, label, node);
    if (node.isTwoStepsConstruction()) {
      throw value.error(
          "the alias *" + node.getAnchor() + " refers to itself",
          "Use an alias only after the end of its anchor's value.");
    }
    if (!node.getTag().startsWith(Tag.PREFIX)) {
      throw value.error(
          "a value that starts with ! is read as a YAML tag", "Put it in single quotes.");
    }
    return value;
  }

  int line() {
    return node.getStartMark().getLine() + 1;
  }

  InvalidRulesException error(String cause, String hint) {
    return file.error(line(), cause, hint);
  }

  /** Returns the error for a value that is not {@code expected}, as in "a whole number". */
  InvalidRulesException mustBe(String expected, String hint) {
    String found = node instanceof MappingNode ? "keys and values" : "a list";
    if (node instanceof ScalarNode scalar) {
      found = scalar.getValue().isEmpty() ? "nothing" : Spelling.quote(scalar.getValue());
    }
    return error(label + " must be " + expected + ", found " + found, hint);
  }

  /** Runs a check that throws IllegalArgumentException, and gives its complaint this place. */
  void check(Runnable check, String hint) throws InvalidRulesException {
    checked(
        () -> {
          check.run();
          return this;
        },
        hint);
  }

  <T> T checked(Supplier<T> maker, String hint) throws InvalidRulesException {
    try {
      return maker.get();
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()), hint);
    }
  }

  /** True for a key with nothing after it, as when all that was under it is commented out. */
  boolean isNothing() {
    return node.getTag().equals(Tag.NULL);
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  boolean isUnquoted() {
    return node instanceof ScalarNode scalar && scalar.isPlain();
  }

  /** Returns the items of a list. A lone value is a list of one. */
  List<YamlValue> items(int limit) throws InvalidRulesException {
    if (!(node instanceof SequenceNode list)) {
      return isNothing() ? List.of() : List.of(this);
    }
    List<YamlValue> items = new ArrayList<>();
    for (Node item : list.getValue()) {
      items.add(of(file, label, item));
      if (items.size() > limit) {
        throw items
            .get(limit)
            .error(label + " has more than " + limit + " entries", "Remove or join some.");
      }
    }
    return items;
  }

  /** Returns one line of text that is not blank, without the spaces around it. */
  String text() throws InvalidRulesException {
    return exactText().strip();
  }

  /** Like {@link #text}, but keeps the spaces inside quotes. */
  String exactText() throws InvalidRulesException {
    if (!(node instanceof ScalarNode scalar)) {
      throw mustBe("a single value", "Put text that holds brackets or a colon in single quotes.");
    }
    String text = scalar.getValue();
    if (isNothing() || text.isBlank()) {
      throw error(label + " has no value", "Give it one, or remove it.");
    }
    if (scalar.isPlain() && node.getEndMark().getLine() != node.getStartMark().getLine()) {
      throw mustBe(
          "on one line",
          "Check the next line's indentation, and the space after its colon or dash.");
    }
    if (scalar.isPlain() && CURLY_QUOTES.indexOf(text.charAt(0)) >= 0) {
      throw error(label + " is in curly quotes", "Use straight quotes.");
    }
    text = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text; // a `|` or `>` block
    if (Spelling.hasControl(text)) {
      throw mustBe(
          "free of control characters",
          "Put a value with backslashes in single quotes, not double.");
    }
    return text;
  }
}

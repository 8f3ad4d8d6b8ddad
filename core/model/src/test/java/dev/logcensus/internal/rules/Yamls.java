package dev.logcensus.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;

/** Parses text as the file {@code rules.yaml} in {@link #FOLDER}. */
final class Yamls {
  static final Path FOLDER = Path.of("conf").toAbsolutePath();
  static final Path EXAMPLE = Path.of("../../config/logcensus.yaml");

  private Yamls() {}

  static Rules parse(String text) throws InvalidRulesException {
    return parse(text.getBytes(UTF_8));
  }

  static Rules parse(byte[] content) throws InvalidRulesException {
    return RulesParser.parse(content, "rules.yaml", FOLDER);
  }
}

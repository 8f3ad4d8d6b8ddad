package dev.logcensus.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the README and the pages under {@code docs}, for tests that run what they show. */
public record Manual(Path root) {
  public List<Path> pages() {
    try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
      return Stream.concat(Stream.of(root.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The fenced blocks of this language, on all pages. */
  public List<String> blocks(String language) {
    return pages().stream().flatMap(page -> blocks(page, language).stream()).toList();
  }

  /** The fenced blocks of this language on one page. */
  public static List<String> blocks(Path page, String language) {
    return find(page, "(?ms)^```" + language + "\n(.*?)^```");
  }

  /** The first group of each match on one page. */
  public static List<String> find(Path page, String regex) {
    try {
      return Pattern.compile(regex)
          .matcher(Files.readString(page))
          .results()
          .map(match -> match.group(1))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.logcensus.cli.logs;

import dev.logcensus.internal.code.ClassPathIndex;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.statement.Level;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the statements behind a log's messages in the code that wrote them. */
final class CodeTemplates implements Closeable {
  private static final long CACHE_BYTES = 24 << 20;
  private static final long MATCHER_BYTES = 24 << 20;

  private final ClassPathIndex classes;
  private final AbbreviatedNames names;
  private final TemplateFinder finder = new TemplateFinder(CACHE_BYTES);
  private final Map<String, TemplateMatcher> matchers = new HashMap<>();
  private long matcherBytes;

  CodeTemplates(List<Path> classPath) throws IOException {
    try {
      classes = new ClassPathIndex(classPath);
    } catch (IOException e) {
      throw new IOException("--classpath: " + e.getMessage(), e);
    }
    names = new AbbreviatedNames(classes.classNames());
  }

  /** Returns the name of a logger before the layout shortened it. */
  synchronized String fullName(String logger) {
    return names.expand(logger);
  }

  /** A search reads class files, so what it finds is kept for the later messages of the logger. */
  synchronized Finding find(String logger, Level level, String text) {
    String key = level.ordinal() + logger;
    TemplateMatcher matcher = matchers.getOrDefault(key, TemplateMatcher.EMPTY);
    Finding known = matcher.match(text, false);
    if (known != null) {
      return known;
    }
    Message message = new Message(logger, level, Message.abridge(text), List.of());
    Finding found = finder.search(classes, message);
    TemplateMatcher extended = finder.extend(matcher, classes, message, found, false);
    matcherBytes += extended.bytes() - matcher.bytes();
    if (matcherBytes > MATCHER_BYTES) {
      matchers.clear();
      matcherBytes = 0;
    }
    matchers.put(key, extended);
    return found;
  }

  @Override
  public void close() throws IOException {
    classes.close();
  }
}

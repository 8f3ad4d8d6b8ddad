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
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Finds the statements behind a log's messages in the code that wrote them. */
final class CodeTemplates implements Closeable {
  private static final long CACHE_BYTES = 24 << 20;
  private static final long MATCHER_BYTES = 24 << 20;

  private final ClassPathIndex classes;
  private final AbbreviatedNames names;
  private final TemplateFinder finder = new TemplateFinder(CACHE_BYTES);
  private final Map<String, TemplateMatcher> matchers = new ConcurrentHashMap<>();
  private final AtomicInteger version = new AtomicInteger();
  private long matcherBytes;

  CodeTemplates(List<Path> classPath) throws IOException {
    try {
      classes = new ClassPathIndex(classPath);
    } catch (IOException e) {
      throw new IOException("--classpath: " + e.getMessage(), e);
    }
    names = new AbbreviatedNames(classes.classNames());
  }

  /** Thrown by a lookup that may not learn, at a message that would teach it something. */
  static final class NotLearnedYet extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotLearnedYet() {
      super(null, null, false, false);
    }
  }

  /**
   * Finds statements for one thread. What is found depends on the messages before, so only the
   * thread that takes them in their order may learn.
   */
  final class Lookup {
    private final boolean mayLearn;

    Lookup(boolean mayLearn) {
      this.mayLearn = mayLearn;
    }

    /** Returns the name of a logger before the layout shortened it. */
    String fullName(String logger) {
      return names.expand(logger);
    }

    Finding find(String logger, Level level, String text) {
      String key = level.ordinal() + logger;
      Finding known = matchers.getOrDefault(key, TemplateMatcher.EMPTY).match(text, false);
      return known != null
          ? known
          : search(key, new Message(logger, level, Message.abridge(text), List.of()), mayLearn);
    }
  }

  /** Returns a number that changes whenever something is learned. */
  int version() {
    return version.get();
  }

  /** A search reads class files, so what it finds is kept for the later messages of the logger. */
  private synchronized Finding search(String key, Message message, boolean mayLearn) {
    TemplateMatcher matcher = matchers.getOrDefault(key, TemplateMatcher.EMPTY);
    Finding found = finder.search(classes, message);
    TemplateMatcher extended = finder.extend(matcher, classes, message, found, false);
    if (extended.equals(matcher)) {
      return found;
    }
    if (!mayLearn) {
      throw new NotLearnedYet();
    }
    version.incrementAndGet();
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

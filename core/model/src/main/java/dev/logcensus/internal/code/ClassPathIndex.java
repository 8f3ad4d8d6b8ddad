package dev.logcensus.internal.code;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes and bundles of a whole class path, for reading log files. It can also name the
 * classes that may have written a text, which finds statements whose logger is not named after
 * their class. That index is built when it is first needed, by reading every class once.
 */
public final class ClassPathIndex implements ClassSource, Closeable {
  /** Where Spring Boot's jars and web archives keep their own classes. */
  private static final Pattern NESTED_ROOT = Pattern.compile("^(BOOT|WEB)-INF/classes/");

  /** A word after a percent sign may start with a placeholder's letter. */
  private static final Pattern WORD = Pattern.compile("(?<![%\\p{L}])\\p{L}++");

  private static final int MAX_NESTING = 2;
  private static final int MAX_CLASSES = 48;

  private final List<FileSystem> archives = new ArrayList<>();
  private final Map<String, Path> files = new LinkedHashMap<>();
  private @Nullable Map<String, List<String>> classesByWords;

  /**
   * Opens jars and folders. Jars inside them count too, as in a {@code lib} folder or a Spring Boot
   * jar. The first of two files with one name wins.
   */
  public ClassPathIndex(List<Path> entries) throws IOException {
    try {
      for (Path entry : entries) {
        add(entry, 0);
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private void add(Path entry, int nesting) throws IOException {
    Path root = Files.isDirectory(entry) ? entry.toRealPath() : openArchive(entry);
    List<Path> found;
    try (Stream<Path> walk = Files.walk(root)) {
      found = walk.sorted().toList();
    }
    for (Path file : found) {
      String name = root.relativize(file).toString().replace('\\', '/');
      if (name.endsWith(".class") || name.endsWith(".properties")) {
        files.putIfAbsent(NESTED_ROOT.matcher(name).replaceFirst(""), file);
      }
    }
    for (Path file : found) {
      if (nesting < MAX_NESTING && file.toString().endsWith(".jar") && Files.isRegularFile(file)) {
        add(file, nesting + 1);
      }
    }
  }

  private Path openArchive(Path jar) throws IOException {
    if (!Files.exists(jar)) {
      throw new IOException(jar + " does not exist");
    }
    try {
      FileSystem archive = FileSystems.newFileSystem(jar, (ClassLoader) null);
      archives.add(archive);
      return archive.getPath("/");
    } catch (IOException | ProviderNotFoundException e) {
      throw new IOException(jar + " is neither a folder nor a readable jar", e);
    }
  }

  @Override
  public @Nullable InputStream open(String name) throws IOException {
    Path file = files.get(name);
    return file == null ? null : Files.newInputStream(file);
  }

  /** Returns the names of all classes, such as {@code com.shop.Cart}. */
  public List<String> classNames() {
    return files.keySet().stream()
        .filter(name -> name.endsWith(".class") && !name.startsWith("META-INF/"))
        .map(name -> name.substring(0, name.length() - ".class".length()).replace('/', '.'))
        .toList();
  }

  /**
   * Returns the classes with a constant that shares two neighbouring words with the text, rarest
   * first.
   */
  List<String> classesFor(String text) {
    Map<String, List<String>> index = classesByWords != null ? classesByWords : buildIndex();
    classesByWords = index;
    return wordPairs(Message.abridge(text)).stream()
        .map(pair -> index.getOrDefault(pair, List.of()))
        .sorted(Comparator.comparingInt(List::size))
        .flatMap(List::stream)
        .distinct()
        .limit(MAX_CLASSES)
        .toList();
  }

  private Map<String, List<String>> buildIndex() {
    Map<String, List<String>> index = new HashMap<>();
    CodeCache none = new CodeCache(0);
    Properties bundled = bundledTexts();
    for (String className : classNames()) {
      String name = LoggingNames.internal(className);
      stringsOf(new Classes(this, none), name).stream()
          .map(text -> text.indexOf('.') > 0 ? bundled.getProperty(text, text) : text)
          .flatMap(
              text ->
                  wordPairs(text).stream().max(Comparator.comparingInt(String::length)).stream())
          .distinct()
          .forEach(pair -> index.computeIfAbsent(pair, key -> new ArrayList<>(1)).add(name));
    }
    return index;
  }

  /** A class that holds a key of a bundle, as Tomcat's do, may write that key's text. */
  private Properties bundledTexts() {
    Properties texts = new Properties();
    files.forEach(
        (name, file) -> {
          // An underscore in the name marks a translation.
          if (name.endsWith(".properties") && name.indexOf('_', name.lastIndexOf('/') + 1) < 0) {
            try (InputStream in = Files.newInputStream(file)) {
              texts.load(in);
            } catch (IOException | IllegalArgumentException unreadable) {
              // Its texts are then not found.
            }
          }
        });
    return texts;
  }

  private static List<String> stringsOf(Classes classes, String name) {
    try {
      return classes.file(name).map(ClassFile::strings).orElse(List.of());
    } catch (UncheckedIOException unreadable) {
      // The index reads every class, and one that the log never names should not end the command.
      return List.of();
    }
  }

  /**
   * Returns each pair of words with only spaces or punctuation between them, and so no placeholder.
   */
  private static List<String> wordPairs(String text) {
    List<String> pairs = new ArrayList<>();
    Matcher word = WORD.matcher(text);
    for (int start = -1; word.find(); start = word.start()) {
      String pair = start < 0 ? "" : text.substring(start, word.end());
      if (pair.indexOf(' ') > 0 && pair.chars().noneMatch(c -> c < ' ' || c == '{' || c == '%')) {
        pairs.add(pair);
      }
    }
    return pairs;
  }

  @Override
  public void close() throws IOException {
    // An archive inside another must be closed before it.
    for (int i = archives.size() - 1; i >= 0; i--) {
      archives.get(i).close();
    }
  }
}

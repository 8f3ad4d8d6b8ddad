package dev.logcensus.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads how a JVM on Linux was started, without asking it. */
record JvmOptions(LocalProcess process) {
  private static final int LONGEST_FILE = 1 << 20;

  /** An argument file may name a file of options, which may name a file of flags. */
  private static final int DEEPEST_FILE = 3;

  private static final Pattern WORD = Pattern.compile("#.*|(?:\"[^\"]*+\"|'[^']*+'|[^\\s\"']++)++");
  private static final Pattern NAMES_A_FILE =
      Pattern.compile("(?:@|-XX:VMOptionsFile=|-XX:Flags=)(.+)");
  private static final String TAKES_A_VALUE =
      "-cp|-classpath|-p|--(class-path|(upgrade-)?module-path|add-\\w+|limit-modules|patch-module|enable-native-access|source)";

  /** Of the counters that jps reads, this one begins with 1 if the JVM allows attaching. */
  private static final Pattern CAPABILITIES =
      Pattern.compile("sun\\.rt\\.jvmCapabilities\\x00+([01])");

  /** Returns the main class or jar, or else an empty text. What follows it may be secret. */
  String main() {
    List<String> words = List.of(process.read("cmdline").split("\0", -1));
    if (!words.get(0).matches("(.*/)?java")) {
      return words.get(0);
    }
    String before = "";
    for (String word :
        words.stream()
            .skip(1)
            .flatMap(it -> it.startsWith("@") ? withFiles(it, 1) : Stream.of(it))
            .toList()) {
      if (word.startsWith("--module=")) {
        return word.substring("--module=".length());
      }
      if (!word.startsWith("-") && !before.matches(TAKES_A_VALUE)) {
        return word.startsWith("@") ? "" : word;
      }
      before = word;
    }
    return "";
  }

  /** Returns whether it runs with -XX:+DisableAttachMechanism, or nothing if that is hidden. */
  Optional<Boolean> disablesAttach() {
    Stream<String> words =
        Stream.of(
                variable("JAVA_TOOL_OPTIONS"),
                variable("JDK_JAVA_OPTIONS"),
                Stream.of(process.read("cmdline").split("\0", -1)),
                variable("_JAVA_OPTIONS"))
            .flatMap(it -> it);
    // In the order that a JVM reads them, so the last mention decides.
    List<String> expanded = words.flatMap(word -> withFiles(word, DEEPEST_FILE)).toList();
    String options = String.join(" ", expanded);
    if (options.lastIndexOf("+DisableAttachMechanism")
        > options.lastIndexOf("-DisableAttachMechanism")) {
      return Optional.of(true);
    }
    boolean seesAll =
        process.isOpenToUs() && expanded.stream().noneMatch(NAMES_A_FILE.asMatchPredicate());
    return disabledByCounters().or(() -> seesAll ? Optional.of(false) : Optional.empty());
  }

  /** The counters also know of flags that a launcher or jlink has built in, but may be off. */
  private Optional<Boolean> disabledByCounters() {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(new ProcessFiles(process).tmp(), "hsperfdata_*")) {
      for (Path folder : folders) {
        Matcher found =
            CAPABILITIES.matcher(read(folder.resolve(Long.toString(process.ownPid()))).orElse(""));
        if (found.find()) {
          return Optional.of(found.group(1).equals("0"));
        }
      }
    } catch (IOException noFolder) {
      // Then the JVM could not write any.
    }
    return Optional.empty();
  }

  /** Replaces an option that names a file of options by that file's words, if it can be read. */
  private Stream<String> withFiles(String word, int depth) {
    Matcher named = NAMES_A_FILE.matcher(word);
    if (depth == 0 || !named.matches() || !process.isOpenToUs()) {
      return Stream.of(word);
    }
    try {
      return read(new ProcessFiles(process).find(Path.of(named.group(1))))
          .map(text -> words(text).flatMap(inner -> withFiles(inner, depth - 1)))
          .orElseGet(() -> Stream.of(word));
    } catch (IOException | InvalidPathException unreadable) {
      return Stream.of(word);
    }
  }

  private Stream<String> variable(String name) {
    return Stream.of(process.read("environ").split("\0", -1))
        .filter(entry -> entry.startsWith(name + "="))
        .flatMap(entry -> words(entry.substring(name.length() + 1)));
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(it -> it.group())
        .filter(it -> !it.startsWith("#"))
        .map(it -> it.replaceAll("[\"']", ""));
  }

  private static Optional<String> read(Path file) {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(new String(in.readNBytes(LONGEST_FILE), UTF_8));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}

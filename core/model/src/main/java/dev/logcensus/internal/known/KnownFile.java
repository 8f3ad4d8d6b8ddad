package dev.logcensus.internal.known;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.snapshot.SnapshotFiles;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Reads, edits and writes a known-statements file, which lists the statements that a project has
 * accepted. People's comments survive when it is written again.
 */
public final class KnownFile {
  private static final List<String> HEADER =
      List.of(
          "# Known log statements, written by `logcensus known`.",
          "# `logcensus diff` calls a statement or a cause new if it has no line here.");

  /** Some 100,000 lines. */
  private static final int MAX_BYTES = 16 << 20;

  private static final int RECOGNIZED_BYTES = 8192;
  private static final Pattern CONFLICT = Pattern.compile("(<{7}|={7}|>{7}|\\|{7})( .*)?");

  /** Spaces of any kind, and the byte order mark that joining two files leaves inside. */
  private static final Pattern MARGINS = Pattern.compile("^[\\h\\uFEFF]++|(?<!\\h)\\h++$");

  /** Each line with the comments above it, and with the one that stood at its end. */
  private final Map<KnownLine, List<String>> comments = new HashMap<>();

  private final List<String> closingComments = new ArrayList<>();
  private String lineEnd = "\n";

  /** An empty file. */
  public KnownFile() {}

  /**
   * Tells this kind of file from a log or a snapshot, by its heading or else its first statement.
   * One with nothing but comments counts too.
   */
  public static boolean isOne(Path file) {
    if (!Files.isRegularFile(file) || SnapshotFiles.isSnapshot(file)) {
      return false;
    }
    return start(file)
        .map(start -> start.contains(HEADER.get(0)) || beginsWithAStatement(start))
        .orElse(false);
  }

  /** Whether this is surely such a file, and no log that happens to look like one. */
  public static boolean hasHeading(Path file) {
    return start(file).filter(start -> start.contains(HEADER.get(0))).isPresent();
  }

  /** Likewise for a pipe, which is left unread. It waits for no byte after one that differs. */
  public static boolean hasHeading(BufferedInputStream in) throws IOException {
    String heading = HEADER.get(0);
    in.mark(heading.length());
    int matched = 0;
    while (matched < heading.length() && in.read() == heading.charAt(matched)) {
      matched++;
    }
    in.reset();
    return matched == heading.length();
  }

  /** A failure's message names the file, the line and the cause. */
  public static KnownFile read(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + ": a known-statements file can have 16 MB at most.");
    }
    String text;
    try {
      text = Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": the text is not valid UTF-8. Save the file as UTF-8.", e);
    }
    KnownFile known = new KnownFile();
    known.lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    List<String> lines = trimmedLines(text);
    for (int i = 0; i < lines.size(); i++) {
      try {
        known.take(lines.get(i));
      } catch (IllegalArgumentException e) {
        throw new IOException(file + ":" + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    return known;
  }

  public KnownStatements statements() {
    return new KnownStatements(comments.keySet());
  }

  /** Adds those of the lines that nothing here covers yet, and returns how many they were. */
  public int add(Collection<KnownLine> lines) {
    KnownStatements before = statements();
    int size = comments.size();
    lines.stream()
        .filter(line -> !before.covers(line))
        .forEach(line -> comments.put(line, new ArrayList<>()));
    return comments.size() - size;
  }

  /** Removes each line that covers none of these, and returns how many they were. */
  public int retain(Collection<KnownLine> seen) {
    Set<KnownLine> needed = new HashSet<>(seen);
    seen.forEach(line -> needed.add(line.causedBy(KnownLine.ANY_CAUSE, null)));
    int size = comments.size();
    comments.keySet().retainAll(needed);
    return size - comments.size();
  }

  /** Returns the file's text, sorted so that the same statements always give the same file. */
  public String text() {
    List<String> out = new ArrayList<>(HEADER);
    SortedMap<String, List<String>> sorted = new TreeMap<>();
    comments.forEach((line, above) -> sorted.put(line.toString(), above));
    sorted.forEach(
        (line, above) -> {
          out.addAll(above);
          out.add(line);
        });
    out.addAll(closingComments);
    return String.join(lineEnd, out) + lineEnd;
  }

  private void take(String text) {
    if (CONFLICT.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "a merge conflict is not resolved. Keep the lines of both sides, and delete the markers.");
    }
    if (text.isEmpty() || HEADER.contains(text)) {
      return;
    }
    if (text.startsWith("#")) {
      closingComments.add(text);
      return;
    }
    List<String> own = comments.computeIfAbsent(KnownLine.parse(text), line -> new ArrayList<>());
    own.addAll(closingComments);
    closingComments.clear();
    Optional.ofNullable(KnownLine.commentOf(text)).ifPresent(own::add);
  }

  /** A file in a wrong encoding is still recognized, so that reading it can say what is wrong. */
  private static Optional<String> start(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(new String(in.readNBytes(RECOGNIZED_BYTES), UTF_8).replace("\0", ""));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static boolean beginsWithAStatement(String text) {
    return trimmedLines(text).stream()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .findFirst()
        .map(line -> KnownLine.isOne(line) || CONFLICT.matcher(line).matches())
        .orElse(true);
  }

  private static List<String> trimmedLines(String text) {
    return text.lines().map(line -> MARGINS.matcher(line).replaceAll("")).toList();
  }
}

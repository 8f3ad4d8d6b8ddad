package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.text.Printable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file or a pipe to be read as a log.
 *
 * @param name as the user gave it
 * @param path null for a pipe, and for a file in an archive
 * @param pipe null for a file on disk
 * @param logger stands in for events that name none
 * @param isInFolder whether the user named only its folder, or archive, so that it may be anything
 * @param archivedMillis when a file in an archive was last changed; null for any other
 */
public record LogFile(
    String name,
    @Nullable Path path,
    @Nullable InputStream pipe,
    String logger,
    boolean isInFolder,
    @Nullable Long archivedMillis) {
  /** What rotation adds to a name: a date, a number, or the ending of compression. */
  private static final Pattern ROTATION =
      Pattern.compile(
          "[-._]\\d{4}-?\\d\\d-?\\d\\d(?:[-._T]\\d+)*|\\.\\d+(?=\\.|$)|\\.(?:gz|bz2|xz)$");

  public static LogFile of(Path path, boolean isInFolder) {
    String logger = loggerOf(String.valueOf(path.getFileName()));
    return new LogFile(path.toString(), path, null, logger, isInFolder, null);
  }

  public static LogFile ofPipe(String name, String logger, InputStream pipe) {
    return new LogFile(name, null, pipe, logger, false, null);
  }

  /** Returns one of the files in this archive. */
  LogFile entry(String entry, long modifiedMillis, InputStream bytes) {
    String ownLogger = loggerOf(entry.substring(entry.lastIndexOf('/') + 1));
    return new LogFile(
        name + "/" + Printable.of(entry), null, bytes, ownLogger, true, modifiedMillis);
  }

  /** Returns the files in a folder and below it, less the hidden ones, by name. */
  public static List<LogFile> in(Path folder) throws IOException {
    List<LogFile> files = new ArrayList<>();
    Set<Path> folders = new HashSet<>();
    collect(folder, files, folders);
    return files;
  }

  public LogFile withLogger(String other) {
    return new LogFile(name, path, pipe, other, isInFolder, archivedMillis);
  }

  /** Returns what its events are said to come from. Unlike its logger, no other file shares it. */
  String service() {
    return path == null ? logger : loggerOf(String.valueOf(path.getFileName()));
  }

  boolean isPipe() {
    return path == null && archivedMillis == null;
  }

  /** Whether its name shows that it is compressed or an archive, and so no longer grows. */
  boolean isPacked() {
    return name.matches("(?s).*\\.(?:gz|bz2|xz|zip|tar|tgz)");
  }

  InputStream open() throws IOException {
    return path == null ? requireNonNull(pipe) : new FileInputStream(path.toFile());
  }

  /** Returns when the last event was written, as far as is known without reading it. */
  long modifiedMillis() throws IOException {
    return path != null
        ? Files.getLastModifiedTime(path).toMillis()
        : requireNonNullElse(archivedMillis, System.currentTimeMillis());
  }

  private static String loggerOf(String fileName) {
    String logger = ROTATION.matcher(fileName).replaceAll("");
    return logger.isEmpty() ? fileName : logger;
  }

  private static void collect(Path folder, List<LogFile> files, Set<Path> visited)
      throws IOException {
    // Kubernetes and others keep logs behind links, which may form a loop.
    if (!visited.add(folder.toRealPath())) {
      return;
    }
    List<Path> entries;
    try (Stream<Path> listing = Files.list(folder)) {
      entries = listing.sorted().toList();
    }
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (name.startsWith(".") || name.equals("lost+found")) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        collect(entry, files, visited);
      } else if (Files.isRegularFile(entry)) {
        files.add(of(entry, true));
      }
    }
  }
}

package dev.logcensus.testkit;

import dev.logcensus.java11.Lowering;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.opentest4j.TestAbortedException;

/**
 * Makes the tests' own classes run on Java 11. The product and the libraries are left as they are.
 */
final class Java11ClassPath {
  private static final int MAJOR_VERSION_BYTE = 7;
  private static final int JAVA_11 = 55;
  private static final Map<Path, Path> ENTRIES = new ConcurrentHashMap<>();

  private Java11ClassPath() {}

  /** Skips the test if one of its libraries needs a newer Java. */
  static String of(String classPath) {
    return Child.classPath(
        Stream.of(classPath.split(File.pathSeparator))
            .map(entry -> ENTRIES.computeIfAbsent(Path.of(entry), Java11ClassPath::forJava11))
            .toArray(Path[]::new));
  }

  private static Path forJava11(Path entry) {
    try {
      if (entry.endsWith("test-classes") || entry.equals(Child.locationOf(Child.class))) {
        return loweredCopy(entry);
      }
      String name = entry.getFileName().toString();
      if (name.endsWith(".jar") && !name.startsWith("logcensus-") && isTooNew(entry)) {
        throw new TestAbortedException("skipped on Java 11, since " + name + " needs a newer one");
      }
      return entry;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isTooNew(Path library) throws IOException {
    try (ZipFile jar = new ZipFile(library.toFile())) {
      ZipEntry first =
          jar.stream().filter(it -> it.getName().matches("[^-]+\\.class")).findFirst().orElse(null);
      return first != null
          && jar.getInputStream(first).readAllBytes()[MAJOR_VERSION_BYTE] > JAVA_11;
    }
  }

  private static Path loweredCopy(Path entry) throws IOException {
    Path copy =
        Files.createTempDirectory(Path.of("target").toAbsolutePath(), "java11-")
            .resolve(entry.getFileName());
    try (Stream<Path> files = Files.walk(entry)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(entry.relativize(file)));
      }
    }
    try (FileSystem jar = Files.isDirectory(copy) ? null : FileSystems.newFileSystem(copy)) {
      Lowering.lower(jar == null ? copy : jar.getPath("/"));
    }
    return copy;
  }
}

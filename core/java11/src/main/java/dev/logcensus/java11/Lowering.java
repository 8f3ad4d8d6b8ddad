package dev.logcensus.java11;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.Stream;

/** Rewrites the classes of a jar for Java 11, and fails if one uses what that release lacks. */
public final class Lowering {
  private Lowering() {}

  /** Takes the jar, which is changed in place. */
  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]))) {
      SortedSet<String> missing = Java11Library.missingFor(lower(jar.getPath("/")));
      if (!missing.isEmpty()) {
        throw new IllegalStateException("Java 11 lacks:\n  " + String.join("\n  ", missing));
      }
    }
  }

  /** Rewrites the class files under a folder in place, and returns them. */
  public static List<byte[]> lower(Path folder) throws IOException {
    List<byte[]> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        if (ClassLowering.isTooNew(bytes)) {
          bytes = ClassLowering.lower(bytes);
          FileTime reproducible = Files.getLastModifiedTime(file);
          Files.write(file, bytes);
          Files.setLastModifiedTime(file, reproducible);
        }
        classes.add(bytes);
      }
    }
    return classes;
  }
}

package dev.logcensus.internal.code;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * Tells whether a text is written in class files. It keeps 64-bit hashes, because the strings of a
 * large class would not fit in the cache, and would be read again for each question.
 */
final class StringConstants {
  private static final int MAX_CLASSES = 512;

  /** Even the hashes near one class must fit in the cache. */
  private static final int MAX_FORMATS = 100_000;

  private StringConstants() {}

  /** Whether the text is a string constant of this very class. */
  static boolean inClass(Classes classes, String name, String text) {
    return contains(
        classes,
        "strings",
        name,
        text,
        () -> hashes(classes.file(name).map(ClassFile::strings).orElse(List.of())));
  }

  /**
   * Whether the text is a constant or an annotation's value in this class, in one that it names, or
   * in their ancestors and nested classes. Each class that is asked about has a budget of its own.
   */
  static boolean nearClass(Classes classes, String name, String text) {
    return contains(classes, "formats", name, text, () -> formatsNear(classes.anew(), name));
  }

  private static LongStream formatsNear(Classes classes, String name) {
    List<String> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Consumer<String> add =
        type -> {
          if (!LoggingNames.isPlatform(type) && !LoggingNames.isFramework(type) && seen.add(type)) {
            names.add(type);
          }
        };
    add.accept(name);
    LongStream.Builder found = LongStream.builder();
    try {
      for (int i = 0; i < Math.min(names.size(), MAX_CLASSES); i++) {
        ClassFile file = classes.readOnce(names.get(i)).orElse(null);
        if (file != null) {
          hashes(file.formats()).forEach(found);
          file.parents.forEach(add);
          (i == 0 ? file.references() : file.nested).forEach(add);
        }
      }
    } catch (Budget.ExhaustedException tooCostly) {
      // What was read is kept, or each question would spend the whole budget again.
    }
    return found.build().distinct().limit(MAX_FORMATS);
  }

  private static boolean contains(
      Classes classes, String kind, String name, String text, Supplier<LongStream> hashes) {
    long[] sorted =
        classes.cached(
            kind, name, () -> hashes.get().sorted().toArray(), all -> Long.BYTES * all.length);
    return Arrays.binarySearch(sorted, hash(text)) >= 0;
  }

  private static LongStream hashes(List<String> texts) {
    return texts.stream().mapToLong(StringConstants::hash);
  }

  private static long hash(String text) {
    return Hashing.komihash5_0().hashCharsToLong(text);
  }
}

package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Expression.StaticField;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PropertyResourceBundle;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Loads and analyses the classes and bundles of one {@link ClassSource} during one lookup, through
 * a shared cache. What is missing or malformed counts as empty. A call throws if the lookup has
 * used up its {@link Budget}, or an {@link UncheckedIOException} if the source fails. Either passes
 * through the cache, so nothing that depends on the unfinished work is kept.
 */
final class Classes {
  private static final int MAX_FILE = 1 << 20;
  private static final int MAX_ANCESTORS = 24;
  private static final long STEPS_FOR_A_METHOD = 2_000_000;
  private static final long STEPS_FOR_A_LOOKUP = 10_000_000;

  private final ClassSource source;
  private final CodeCache cache;
  final Budget budget = new Budget(STEPS_FOR_A_LOOKUP);

  Classes(ClassSource source, CodeCache cache) {
    this.source = source;
    this.cache = cache;
  }

  /** Returns the same classes with a new budget. */
  Classes anew() {
    return new Classes(source, cache);
  }

  <T> T cached(String kind, String name, Supplier<T> maker, ToIntFunction<T> size) {
    return cache.get(source.id(), kind, name, maker, size);
  }

  Optional<ClassFile> file(String name) {
    return LoggingNames.isPlatform(name)
        ? Optional.empty()
        : cached("class", name, () -> readOnce(name), file -> file.map(ClassFile::bytes).orElse(0));
  }

  /** Reads a class past the cache, where it would push out those that are needed again. */
  Optional<ClassFile> readOnce(String name) {
    return read(name + ".class").flatMap(bytes -> parse(name, bytes));
  }

  /** Returns the class, then its superclasses and interfaces, nearest first. */
  List<ClassFile> ancestry(String name) {
    List<String> names = new ArrayList<>(List.of(name));
    List<ClassFile> files = new ArrayList<>();
    for (int i = 0; i < Math.min(names.size(), MAX_ANCESTORS); i++) {
      Optional<ClassFile> file = file(names.get(i));
      if (file.isPresent()) {
        files.add(file.get());
        file.get().parents.stream()
            .limit(MAX_ANCESTORS)
            .filter(p -> !names.contains(p))
            .forEach(names::add);
      }
    }
    return files;
  }

  /** Returns the methods of this name that a class itself declares, by descriptor. */
  Map<String, MethodSummary> methods(String owner, String name) {
    return cached(
        "method",
        owner + "." + name,
        () ->
            file(owner)
                .filter(file -> file.mayDeclare(name))
                .map(file -> analyse(file, name))
                .orElse(Map.of()),
        methods -> methods.values().stream().mapToInt(MethodSummary::bytes).sum());
  }

  /** Returns the nearest method with code that a class declares or inherits. */
  Optional<MethodSummary> resolve(String owner, String name, String descriptor) {
    MethodSummary own = methods(owner, name).get(descriptor);
    return own != null
        ? Optional.of(own)
        : ancestry(owner).stream()
            .flatMap(file -> Optional.ofNullable(methods(file.name, name).get(descriptor)).stream())
            .findFirst();
  }

  /** Returns what a static final field is initialized with; a hole for any other field. */
  Expression valueOf(StaticField field) {
    return cached(
        "field",
        field.owner() + "." + field.name(),
        () ->
            ancestry(field.owner()).stream()
                .filter(file -> file.finalFields.contains(field.name()))
                .findFirst()
                .map(file -> methods(file.name, "<clinit>").get("()V"))
                .map(initializer -> initializer.staticFields().get(field.name()))
                .orElse(Expression.Hole.HOLE),
        MethodSummary::bytesOf);
  }

  /** Returns the entries of a properties file. */
  Map<String, String> bundle(String name) {
    return cached(
        "bundle",
        name,
        () -> read(name).map(Classes::parseBundle).orElse(Map.of()),
        entries ->
            entries.entrySet().stream()
                .mapToInt(entry -> 130 + entry.getKey().length() + entry.getValue().length())
                .sum());
  }

  /** Empty if the method is malformed or too costly. */
  Optional<MethodSummary> summarize(ClassFile file, MethodNode method) {
    try {
      return Optional.of(
          MethodAnalyzer.summarize(file.name, method, budget.part(STEPS_FOR_A_METHOD)));
    } catch (AnalyzerException | RuntimeException | AssertionError malformedOrTooCostly) {
      // This throws if the whole lookup's budget ran out, so that the method is not cached as
      // empty.
      budget.spend(1000);
      return Optional.empty();
    }
  }

  private Map<String, MethodSummary> analyse(ClassFile file, String name) {
    budget.spend(file.length() / 16);
    Map<String, MethodSummary> methods = new HashMap<>();
    file.readMethods(
        (method, descriptor) -> name.equals(method),
        method -> {
          if (method.instructions.size() > 0) {
            summarize(file, method).ifPresent(summary -> methods.put(method.desc, summary));
          }
        });
    return methods;
  }

  private Optional<byte[]> read(String name) {
    budget.spend(1000);
    byte[] bytes;
    try (InputStream in = source.open(name)) {
      if (in == null) {
        return Optional.empty();
      }
      bytes = in.readNBytes(MAX_FILE + 1);
    } catch (IOException | RuntimeException e) {
      throw new UncheckedIOException(
          "cannot read " + name, e instanceof IOException cause ? cause : new IOException(e));
    }
    budget.spend(bytes.length / 4);
    return bytes.length > MAX_FILE ? Optional.empty() : Optional.of(bytes);
  }

  /** ASM reads nested annotations recursively, and meets some nonsense with an AssertionError. */
  private static Optional<ClassFile> parse(String name, byte[] bytes) {
    try {
      return Optional.of(new ClassFile(name, bytes));
    } catch (RuntimeException | AssertionError | StackOverflowError malformed) {
      return Optional.empty();
    }
  }

  private static Map<String, String> parseBundle(byte[] bytes) {
    Map<String, String> entries = new HashMap<>();
    try {
      var bundle = new PropertyResourceBundle(new ByteArrayInputStream(bytes));
      bundle.keySet().forEach(key -> entries.put(key, bundle.getString(key)));
    } catch (IOException | IllegalArgumentException malformed) {
      return Map.of();
    }
    return entries;
  }
}

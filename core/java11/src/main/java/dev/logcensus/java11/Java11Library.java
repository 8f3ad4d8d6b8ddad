package dev.logcensus.java11;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds what classes use of the JDK that Java 11 does not have. It reads Java 11's declarations
 * from the JDK's ct.sym, as javac does for its option --release.
 */
final class Java11Library {
  /** A folder of ct.sym is named by one digit or letter for each of its releases. B is 11. */
  private static final Pattern OF_11 = Pattern.compile("/[0-9A-Z]*B[0-9A-Z]*/[^/]+/.+\\.sig");

  /** A call of their methods has the types of its arguments, whatever the declaration says. */
  private static final Set<String> POLYMORPHIC =
      Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

  private final Map<String, ClassNode> declared = new HashMap<>();
  private final SortedSet<String> missing = new TreeSet<>();

  private Java11Library() {}

  /** Returns a line for each missing class or member, with the class that uses it. */
  static SortedSet<String> missingFor(List<byte[]> classes) throws IOException {
    Java11Library library = new Java11Library();
    Path symbols = Path.of(System.getProperty("java.home"), "lib", "ct.sym");
    try (FileSystem zip = FileSystems.newFileSystem(symbols);
        Stream<Path> files = Files.walk(zip.getPath("/"))) {
      for (Path file : files.filter(it -> OF_11.matcher(it.toString()).matches()).toList()) {
        library.declare(Files.readAllBytes(file));
      }
    }
    classes.forEach(library::declare);
    classes.forEach(library::check);
    return library.missing;
  }

  private void declare(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
    declared.put(type.name, type);
  }

  /**
   * A remapper is asked about every name in a class, so one that changes none serves to list them.
   */
  private void check(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    String user = ", used in " + reader.getClassName();
    Remapper names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String type) {
            if (isOfJdk(type) && !declared.containsKey(type)) {
              missing.add(type + user);
            }
            return type;
          }

          @Override
          public String mapMethodName(String owner, String name, String descriptor) {
            if (!mayHave(owner, name, descriptor)) {
              missing.add(owner + "." + name + " " + descriptor + user);
            }
            return name;
          }

          @Override
          public String mapFieldName(String owner, String name, String descriptor) {
            return mapMethodName(owner, name, descriptor);
          }
        };
    reader.accept(new ClassRemapper(new ClassNode(), names), ClassReader.SKIP_DEBUG);
  }

  /** A class that is neither the JDK's nor in the jar, such as Logback's, may have anything. */
  private boolean mayHave(String owner, String name, String descriptor) {
    ClassNode type = declared.get(owner);
    if (type == null) {
      return !isOfJdk(owner);
    }
    boolean isAnyDescriptor = POLYMORPHIC.contains(owner);
    Stream<String> parents =
        name.equals("<init>")
            ? Stream.empty()
            : Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
    return type.methods.stream()
            .anyMatch(it -> it.name.equals(name) && (isAnyDescriptor || it.desc.equals(descriptor)))
        || type.fields.stream().anyMatch(it -> it.name.equals(name))
        || parents.anyMatch(parent -> mayHave(parent, name, descriptor));
  }

  /** The agent defines its own bridge classes in java.lang. */
  private static boolean isOfJdk(String type) {
    return type.matches("(java|javax|jdk)/(?!lang/Logcensus|annotation/).*");
  }
}

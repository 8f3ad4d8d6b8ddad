package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.code.ClassSource;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.CodeSource;
import java.time.Instant;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Notices a class whose file has been replaced since it was loaded, as by the next release. That
 * file would give templates which the running code does not have. Not thread-safe.
 *
 * <p>The JVM does not say what it loaded. But it interns each string constant that it has used, so
 * a call that has just run cannot be made of constants that are not interned.
 */
final class ReplacedClasses {
  /** Asking whether a string is interned interns it, so each answer can be had only once. */
  private final Set<Class<?>> known = Collections.newSetFromMap(new WeakHashMap<>());

  private final TemplateFinder finder;
  private @Nullable Instant jvmStart;

  ReplacedClasses(TemplateFinder finder) {
    this.finder = finder;
  }

  boolean includeSourceOf(Finding found, StackClasses stack, ClassSource source) {
    CodeLocation site = found.source();
    Class<?> type = site == null ? null : stack.named(site.className()).orElse(null);
    if (type != null
        && found.origin() == Statement.Origin.CODE
        && !known.contains(type)
        && hasChangedSinceStart(type)
        && finder.constantsOf(source, found).stream().anyMatch(ReplacedClasses::isUnused)) {
      known.add(type);
    }
    return type != null && known.contains(type);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isUnused(String constant) {
    String copy = new String(constant);
    return copy.intern() == copy;
  }

  /** Goes by the time of the last change of any kind, which a copy or a move cannot preserve. */
  private boolean hasChangedSinceStart(Class<?> type) {
    try {
      CodeSource origin = type.getProtectionDomain().getCodeSource();
      URL location = origin == null ? null : origin.getLocation();
      if (location == null || !location.getProtocol().equals("file")) {
        return false;
      }
      Path file = Path.of(location.toURI());
      if (Files.isDirectory(file)) {
        file = file.resolve(type.getName().replace('.', '/') + ".class");
      }
      boolean isUnix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
      var changed = (FileTime) Files.getAttribute(file, isUnix ? "unix:ctime" : "lastModifiedTime");
      if (jvmStart == null) {
        jvmStart = ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH);
      }
      return changed.toInstant().isAfter(jvmStart);
    } catch (IOException
        | URISyntaxException
        | IllegalArgumentException
        | SecurityException unknown) {
      return false;
    }
  }
}

package dev.logcensus.internal.readers;

import java.net.URL;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The size of the {@code ~[jar:version]} that some layouts put after a frame. They load the frame's
 * class to learn it; this only asks where the class file is, once for each package.
 */
final class FrameJars implements ToIntFunction<StackTraceElement> {
  /** Some 250 KB. A large application has a few hundred packages in its traces. */
  private static final int MAX_PACKAGES = 2048;

  private static final int BRACKETS = " ~[:]".length();
  private static final int TYPICAL = " ~[spring-core-6.2.19.jar:6.2.19]".length();

  private final Map<String, Integer> byPackage = new ConcurrentHashMap<>();
  private final @Nullable ClassLoader framework;
  private final int unknown;

  /** {@code unknown} is what the framework writes for a jar or version that it cannot name. */
  FrameJars(Class<?> ofFramework, String unknown) {
    this.framework = ofFramework.getClassLoader();
    this.unknown = unknown.length();
    // A first look-up initializes classes of the JDK, for which a log call may have no stack.
    byPackage.put(
        ofFramework.getPackageName(), find(ofFramework.getName(), ofFramework.getPackageName()));
  }

  @Override
  public int applyAsInt(StackTraceElement frame) {
    String module = frame.getModuleName();
    if (module != null && (module.startsWith("java.") || module.startsWith("jdk."))) {
      return BRACKETS + 2 * unknown;
    }
    String type = frame.getClassName();
    String inPackage = type.substring(0, Math.max(0, type.lastIndexOf('.')));
    Integer bytes = byPackage.get(inPackage);
    if (bytes == null) {
      if (byPackage.size() >= MAX_PACKAGES) {
        return TYPICAL;
      }
      bytes = find(type, inPackage);
      byPackage.put(inPackage, bytes);
    }
    return bytes;
  }

  private int find(String type, String inPackage) {
    // A generated proxy has no file, and is given the jar of the class that it is named after.
    int generated = type.indexOf("$$");
    String file =
        (generated < 0 ? type : type.substring(0, generated)).replace('.', '/').concat(".class");
    for (ClassLoader loader :
        new ClassLoader[] {Thread.currentThread().getContextClassLoader(), framework}) {
      URL url = loader == null ? null : loader.getResource(file);
      if (url != null) {
        return BRACKETS + jarLength(url.toString(), file) + versionLength(loader, inPackage);
      }
    }
    return BRACKETS + 2 * unknown;
  }

  /** Of the innermost jar's name, or else of the folder's with its slash. */
  private static int jarLength(String url, String file) {
    int jarEnd = url.lastIndexOf("!/");
    int end = jarEnd >= 0 ? jarEnd : Math.max(0, url.length() - file.length());
    return end - url.lastIndexOf('/', end - 2) - 1;
  }

  private int versionLength(@Nullable ClassLoader loader, String inPackage) {
    for (ClassLoader at = loader; at != null; at = at.getParent()) {
      Package defined = at.getDefinedPackage(inPackage);
      if (defined != null && defined.getImplementationVersion() != null) {
        return defined.getImplementationVersion().length();
      }
    }
    return unknown;
  }
}

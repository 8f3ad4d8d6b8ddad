package dev.logcensus.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Defines the agent's two bridge classes, which instrumented code calls, in the bootstrap class
 * loader. Appending to the boot class path would work too, but needs a file, makes the JVM print a
 * warning, and is hidden from OSGi bundles and JBoss modules.
 */
final class BridgeClasses {
  private static final List<String> NAMES =
      List.of("java.lang.LogcensusHook", "java.lang.LogcensusBridge");

  private BridgeClasses() {}

  /** Does nothing the second time. */
  static void define(Instrumentation instrumentation) {
    Module base = Object.class.getModule();
    for (String name : NAMES) {
      if (Class.forName(base, name) == null) {
        // Opened to the agent's own loader, so the application gains no access.
        Map<String, Set<Module>> opens =
            Map.of("java.lang", Set.of(BridgeClasses.class.getModule()));
        instrumentation.redefineModule(base, Set.of(), Map.of(), opens, Set.of(), Map.of());
        try {
          MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
              .defineClass(read(name));
        } catch (IOException | IllegalAccessException e) {
          throw new IllegalStateException("cannot define " + name + ": " + e, e);
        }
      }
    }
  }

  /** Returns the class file of that name in the agent's jar. */
  static byte[] read(String name) throws IOException {
    String path = name.replace('.', '/').concat(".class");
    try (InputStream in = BridgeClasses.class.getClassLoader().getResourceAsStream(path)) {
      if (in == null) {
        throw new IOException("the agent's jar lacks " + path);
      }
      return in.readAllBytes();
    }
  }
}

package dev.logcensus.agent.weave;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.threads.Preload;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The class file transformer that instruments logging classes as they load, and records which it
 * has changed. Any other class costs a look at its name.
 */
public final class Weaver implements ClassFileTransformer {
  private final Capture capture;
  private final Map<@Nullable ClassLoader, Set<String>> woven = new WeakHashMap<>();
  private volatile boolean hasSeenLimit;

  public Weaver(Capture capture) {
    this.capture = capture;
    // Loads these now. Inside transform, they could need the very class that is being loaded.
    Target.named("");
    Preload.classes(OpenTelemetryAgent.class);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    Target target = Target.named(name);
    if (name == null
        || target == null
        || (target.isOnlyForLimits() && !hasSeenLimit)
        || (target.isOnlyBesideOpenTelemetry() && !OpenTelemetryAgent.exportsAny())
        || target.isWrongFor(classFile)) {
      return null;
    }
    try {
      byte[] changed = ClassEditor.edit(classFile, target);
      if (changed != null) {
        BridgeHandlers.noteLoaded(name);
        add(loader, name);
      }
      return changed;
    } catch (Throwable fault) {
      capture.failed(fault);
      return null;
    }
  }

  /**
   * From now on, also instruments the classes that only limits need. Returns false if it did so
   * already.
   */
  public synchronized boolean includeLimitClasses() {
    boolean isFirst = !hasSeenLimit;
    hasSeenLimit = true;
    return isFirst;
  }

  /** Records that the JVM rejected the instrumented form of this class. */
  public synchronized void refused(Class<?> type, Throwable why) {
    capture.failed(why);
    Set<String> names = woven.get(type.getClassLoader());
    if (names != null) {
      names.remove(type.getName().replace('.', '/'));
    }
  }

  public synchronized long classes(Framework framework) {
    return wovenFor(framework).count();
  }

  public synchronized List<String> bridges() {
    return wovenFor(null)
        .filter(BridgeHandlers::isBridge)
        .map(name -> name.replace('/', '.'))
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<String> wovenFor(@Nullable Framework framework) {
    return woven.values().stream()
        .flatMap(Set::stream)
        .filter(
            name -> {
              Target target = Target.named(name);
              return target != null && !target.isOnlyForLimits() && target.framework() == framework;
            });
  }

  private synchronized void add(@Nullable ClassLoader loader, String name) {
    Set<String> names = woven.get(loader);
    if (names == null) {
      names = new HashSet<>();
      woven.put(loader, names);
    }
    names.add(name);
  }
}

package dev.logcensus.internal.capture;

import dev.logcensus.internal.rules.Rules;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The settings that every log call reads. They are not volatile, because the atomic add of each
 * call already keeps the compiler from reusing an old value.
 */
final class CaptureSettings {
  boolean enabled = true;
  String @Nullable [] contextKeys;

  void use(Rules rules) {
    // Interned, so that the MDC's map finds the application's constant without comparing
    // characters.
    String[] keys = rules.contextKeys().stream().map(String::intern).toArray(String[]::new);
    VarHandle.storeStoreFence();
    contextKeys = keys.length == 0 ? null : keys;
  }
}

package dev.logcensus.internal.capture;

import dev.logcensus.internal.rules.Rules;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** What a log call is asked to do. Not volatile: a log call is fenced enough to see a change. */
final class Switches {
  boolean enabled = true;
  String @Nullable [] contextKeys;

  void use(Rules rules) {
    // Interned, so that a map finds the application's constant without comparing characters. Copied
    // first, as the rules' own string may come to share a cache line with the summarizer's writes.
    String[] array =
        rules.contextKeys().stream().map(key -> new String(key).intern()).toArray(String[]::new);
    VarHandle.storeStoreFence();
    contextKeys = array.length == 0 ? null : array;
  }
}

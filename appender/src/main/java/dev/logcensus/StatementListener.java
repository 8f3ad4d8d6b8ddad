package dev.logcensus;

/**
 * Receives new and surging statements of every level, about a second after their events. Override
 * the methods that you need, and pass it to {@link LogCensus#listen}.
 *
 * <p>All listeners are called in turn on the thread {@code logcensus-listeners}, which has no
 * context class loader. A slow listener delays the others, but never logging or counting. What a
 * listener throws is ignored. Since listeners tend to forward what they get, a template that may
 * hold runtime text is withheld unless the rules say {@code builtText: export}.
 */
public interface StatementListener {
  /**
   * Called once for a statement that neither this census nor the rules' baseline has seen before.
   * Without a baseline, every statement is new at its first event.
   */
  default void onNewStatement(LogStatement statement) {}

  /** Called when a statement's rate has risen far above its usual rate, once for each surge. */
  default void onSurge(LogStatement statement, StatementRate rate) {}

  /** Called with the number of calls that were dropped, because over 4,096 were waiting. */
  default void onMissed(long calls) {}
}

package dev.logcensus.internal.base;

/**
 * The source of time, which tests replace. Windows and rates use the steady clock; the wall clock
 * only labels them.
 */
public interface Ticker {
  Ticker SYSTEM =
      new Ticker() {
        @Override
        public long steadyMillis() {
          return System.nanoTime() / 1_000_000;
        }

        @Override
        public long wallMillis() {
          return System.currentTimeMillis();
        }
      };

  /** Returns a monotonic time with an arbitrary origin. */
  long steadyMillis();

  long wallMillis();
}

package dev.logcensus.internal.base;

/** Time. Windows and rates go by the steady clock; the wall clock only labels them. */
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

  /** From any origin; never jumps. */
  long steadyMillis();

  long wallMillis();
}

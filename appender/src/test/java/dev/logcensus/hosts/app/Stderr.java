package dev.logcensus.hosts.app;

import java.io.OutputStream;
import java.io.PrintStream;

final class Stderr {
  private Stderr() {}

  /** For an action that the framework itself complains of. */
  static void mutedDuring(Runnable action) {
    PrintStream real = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    try {
      action.run();
    } finally {
      System.setErr(real);
    }
  }
}

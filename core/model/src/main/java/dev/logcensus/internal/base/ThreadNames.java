package dev.logcensus.internal.base;

/** Names of threads that other parts of logcensus look for. */
public final class ThreadNames {
  /**
   * The thread that every running census has. The agent looks for it to avoid starting a second
   * census, and the command line to learn whether one runs. A thread's name is the one sign that
   * both can read across class loaders and without an MBean server. Linux shows only the first 15
   * bytes of a name.
   */
  public static final String CENSUS = "logcensus";

  private ThreadNames() {}
}

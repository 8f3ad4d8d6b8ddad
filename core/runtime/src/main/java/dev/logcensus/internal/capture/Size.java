package dev.logcensus.internal.capture;

/**
 * The size of an event, packed in a long so that a log call allocates nothing. A value of 0 or more
 * is a number of bytes. A negative value stands for the event's text plus some bytes, which lets a
 * counter measure its text once and not on every call.
 */
public final class Size {
  private Size() {}

  /** Returns the size of the event's text, plus {@code bytes}, which may be a little below zero. */
  public static long textPlus(long bytes) {
    return Long.MIN_VALUE / 2 + bytes;
  }

  static long bytes(long size, long textBytes) {
    return size >= 0 ? size : Math.max(0, size - Long.MIN_VALUE / 2 + textBytes);
  }
}

package dev.logcensus.internal.limit;

import java.util.function.Consumer;

/**
 * Marks a log that waits for its output although the logger's own calls do not. No notice is
 * written to it on a logging thread.
 */
public record BlockingLog(Consumer<String> log) implements Consumer<String> {
  @Override
  public void accept(String line) {
    log.accept(line);
  }
}

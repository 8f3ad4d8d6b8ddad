package dev.logcensus.hosts.app;

import java.io.IOException;
import java.util.function.Consumer;

/** Lives in a class loader of its own, with its own framework and appender jar. */
public final class WebApp implements Consumer<String>, AutoCloseable {
  private final Framework framework = Framework.current();

  /** Starts, and logs under this name. */
  @Override
  public void accept(String name) {
    framework.configure(
        Setup.withRules(App.file("web.yaml")).census("unattached").nonAdditive(name + ".apart"));
    framework.context("userId", "ada");
    for (int i = 0; i < 100; i++) {
      framework.logger(name).error("Failed for {}", this, new IOException("gone"));
      framework.logger(name + ".apart").info("Request " + i);
    }
    framework.context("userId", null);
  }

  @Override
  public void close() {
    framework.stop();
  }
}

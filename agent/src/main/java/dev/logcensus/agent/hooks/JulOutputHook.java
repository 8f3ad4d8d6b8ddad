package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.JulReader;
import java.nio.charset.Charset;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/** Measures what the formatters of java.util.logging and JBoss LogManager make for a handler. */
public final class JulOutputHook extends OutputHook<LogRecord> {
  public JulOutputHook() {
    super(JulReader.INSTANCE);
  }

  /** A handler has no name of its own. */
  @Override
  String nameOf(Object handler) {
    return handler.getClass().getSimpleName();
  }

  @Override
  Charset charsetOf(Object handler) {
    return charsetNamed(((Handler) handler).getEncoding());
  }
}

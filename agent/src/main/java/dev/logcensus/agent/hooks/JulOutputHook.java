package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.JulReader;
import dev.logcensus.internal.readers.Outlet;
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
    return Outlet.nameOf(handler, null);
  }

  @Override
  Charset charsetOf(Object handler) {
    return charsetNamed(((Handler) handler).getEncoding());
  }

  @Override
  boolean isEvent(Object written) {
    return written instanceof LogRecord;
  }
}

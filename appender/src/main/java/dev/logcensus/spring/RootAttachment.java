package dev.logcensus.spring;

/**
 * Keeps a census appender on the root logger of one logging context, through its reconfigurations.
 * A configuration that declares a census appender of its own gets no second one, so that its
 * filters and its choice of loggers hold.
 */
interface RootAttachment {
  String APPENDER_NAME = "logcensus-boot";

  /** Whether this still follows the context that the application logs to. */
  boolean isCurrent();

  /** Removes the appender for good. */
  void close();
}

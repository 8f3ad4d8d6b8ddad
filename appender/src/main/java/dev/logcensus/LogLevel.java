package dev.logcensus;

/** A statement's level. Those of every framework are mapped to these five, least severe first. */
public enum LogLevel {
  /** Also FINER and FINEST. */
  TRACE,
  /** Also FINE. */
  DEBUG,
  /** Also CONFIG. */
  INFO,
  /** Also WARNING. */
  WARN,
  /** Also SEVERE and FATAL. */
  ERROR
}

package dev.logcensus.internal.readers;

/** Recognises logcensus's own appenders by name, since the agent shares no class with them. */
final class OwnAppenders {
  private OwnAppenders() {}

  static boolean include(Object appender) {
    String name = appender.getClass().getName();
    return name.endsWith(".CensusAppender") || name.endsWith("$CensusStandIn");
  }
}

package dev.logcensus.agent.weave;

import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/** The frameworks in which events are counted. */
public enum Framework {
  LOGBACK,
  LOG4J2,
  JUL,
  RELOAD4J,
  JBOSS_LOGMANAGER;

  @SuppressWarnings("ImmutableEnumChecker") // each attach has classes of its own
  private final LongAdder seen = new LongAdder();

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public LongAdder seen() {
    return seen;
  }
}

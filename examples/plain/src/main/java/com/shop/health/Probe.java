package com.shop.health;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers liveness probes. Its log line is the kind of noise that the demo's rules ignore. */
public final class Probe {
  private static final Logger log = LoggerFactory.getLogger(Probe.class);

  private Probe() {}

  public static void answer() {
    log.info("Liveness probe passed");
  }
}

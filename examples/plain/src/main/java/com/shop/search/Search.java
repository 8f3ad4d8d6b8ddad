package com.shop.search;

import java.util.SplittableRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Simulates product search. It stands for older code that concatenates its log messages. */
public final class Search {
  private static final Logger log = LoggerFactory.getLogger(Search.class);

  private final SplittableRandom random;

  public Search(SplittableRandom random) {
    this.random = random;
  }

  /** Returns the HTTP status. */
  public int find() {
    if (random.nextInt(8) == 0) {
      log.warn("Cache miss on node 10.0.3." + random.nextInt(2, 40));
    }
    log.info("Found " + random.nextInt(200) + " products in " + random.nextInt(2, 60) + " ms");
    return 200;
  }
}

package com.shop.inventory;

import java.util.SplittableRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands in for the shop's database, and sometimes logs a slow query. */
public final class StockRepository {
  private static final Logger log = LoggerFactory.getLogger(StockRepository.class);

  private final SplittableRandom random;

  public StockRepository(SplittableRandom random) {
    this.random = random;
  }

  public void reserve(int article) {
    if (random.nextInt(25) == 0) {
      log.warn("Slow query took {} ms", random.nextInt(500, 3000));
    }
    log.info("Reserved article {}", article);
  }

  public void release(int article) {
    log.info("Released article {}", article);
  }
}

package com.shop.payments;

import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.SplittableRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Charges cards through one of two make-believe gateways, of which one can be made to fail. */
public final class Payments {
  /** What became of a charge. */
  public enum ChargeResult {
    PAID,
    DECLINED,
    UNKNOWN
  }

  private static final Logger log = LoggerFactory.getLogger(Payments.class);
  private static final Set<String> TENANTS_OF_SOUTH = Set.of("garden", "toys");
  private static final int ATTEMPTS = 3;

  private final SplittableRandom random;
  private boolean southIsDown;

  public Payments(SplittableRandom random) {
    this.random = random;
  }

  public void setSouthIsDown(boolean down) {
    southIsDown = down;
  }

  public ChargeResult charge(long order, String tenant) {
    String gateway = TENANTS_OF_SOUTH.contains(tenant) ? "south" : "north";
    for (int attempt = 1; ; attempt++) {
      try {
        return call(gateway, order, attempt);
      } catch (SocketTimeoutException e) {
        if (attempt == ATTEMPTS) {
          log.error("Gateway {} failed for order {}", gateway, order, e);
          return ChargeResult.UNKNOWN;
        }
        log.info("Retrying gateway {}, attempt {}", gateway, attempt + 1);
      }
    }
  }

  private ChargeResult call(String gateway, long order, int attempt) throws SocketTimeoutException {
    boolean hiccup = attempt == 1 && random.nextInt(30) == 0;
    if (hiccup || (southIsDown && gateway.equals("south"))) {
      throw new SocketTimeoutException("Read timed out");
    }
    if (random.nextInt(20) == 0) {
      log.warn("Card declined for order {}", order);
      return ChargeResult.DECLINED;
    }
    return ChargeResult.PAID;
  }
}

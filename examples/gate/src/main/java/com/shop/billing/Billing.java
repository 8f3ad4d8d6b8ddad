package com.shop.billing;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Charges and refunds customers. */
public final class Billing {
  private static final Logger log = LoggerFactory.getLogger(Billing.class);

  private final Bank bank = new Bank();

  /** Returns whether the customer has paid. */
  public boolean charge(String customer, int cents) {
    try {
      bank.withdraw(cents);
      log.info("Charged {} cents to {}", cents, customer);
      return true;
    } catch (RuntimeException e) {
      log.error("Charging {} failed", customer, e);
      return false;
    }
  }

  /** Returns the cents that were refunded. */
  public int refund(String customer, int cents, int paid) {
    if (cents > paid) {
      log.warn("Refund for " + customer + " was cut to " + paid + " cents");
    }
    return Math.min(cents, paid);
  }
}

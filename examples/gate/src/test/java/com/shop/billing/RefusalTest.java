package com.shop.billing;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class RefusalTest {
  @Test
  void anAmountOverTheLimitIsRefused() {
    assertFalse(new Billing().charge("Bo", 5_000_000));
  }

  @Test
  void aNegativeAmountIsRefused() {
    assertFalse(new Billing().charge("Cy", -1));
  }
}

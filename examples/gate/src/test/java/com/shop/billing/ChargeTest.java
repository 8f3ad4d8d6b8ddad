package com.shop.billing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ChargeTest {
  @Test
  void anOrdinaryAmountIsPaid() {
    assertTrue(new Billing().charge("Ann Lee", 950));
  }
}

package com.shop.billing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RefundTest {
  @Test
  void aRefundIsNeverMoreThanWasPaid() {
    assertEquals(500, new Billing().refund("Ann Lee", 950, 500));
  }
}

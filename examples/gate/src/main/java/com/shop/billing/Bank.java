package com.shop.billing;

/** Stands in for a payment provider. */
final class Bank {
  private static final int LIMIT = 100_000;

  void withdraw(int cents) {
    checkAmount(cents);
    if (cents > LIMIT) {
      throw new IllegalStateException("over the limit");
    }
  }

  private static void checkAmount(int cents) {
    if (cents < 0) {
      throw new IllegalArgumentException("a negative amount");
    }
  }
}

package com.shop.billing;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

/** What a customer owes. */
@Entity
public class Invoice {
  @Id @GeneratedValue long id;
  String customer = "";
  String status = "open";
  long cents;

  @Override
  public String toString() {
    return "Invoice[customer=" + customer + ", cents=" + cents + ", status=" + status + "]";
  }
}

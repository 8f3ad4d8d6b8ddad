package com.shop.billing;

import jakarta.persistence.EntityManager;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Stores and finds invoices. Two of its methods throw. */
@RestController
@Transactional
public class InvoiceController {
  private static final Logger LOG = LoggerFactory.getLogger(InvoiceController.class);

  private final EntityManager database;

  public InvoiceController(EntityManager database) {
    this.database = database;
  }

  @PostMapping("/invoices")
  public long create(@RequestParam String customer, @RequestParam long cents) {
    Invoice invoice = new Invoice();
    invoice.customer = customer;
    invoice.cents = cents;
    LOG.info("Saving " + invoice);
    database.persist(invoice);
    return invoice.id;
  }

  /** Throws a NullPointerException for an invoice that does not exist. */
  @GetMapping("/invoices/{id}")
  public String find(@PathVariable long id) {
    Invoice invoice = database.find(Invoice.class, id);
    LOG.info("{}", invoice);
    return invoice.status;
  }

  @GetMapping("/invoices")
  public int count(@RequestParam String status) {
    int found =
        database
            .createQuery("from Invoice where status = :status", Invoice.class)
            .setParameter("status", status)
            .getResultList()
            .size();
    LOG.info("Found {} invoices that are {}", found, status);
    return found;
  }

  /** Fails for every third invoice, with the customer's name in the exception's message. */
  @PostMapping("/invoices/{id}/bill")
  public void bill(@PathVariable long id) {
    Invoice invoice = database.find(Invoice.class, id);
    if (id % 3 == 0) {
      throw new IllegalStateException(
          "Cannot bill " + invoice.customer, new IOException("The bank did not answer"));
    }
    invoice.status = "billed";
  }
}

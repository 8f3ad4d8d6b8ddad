package com.shop.web;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** An example Spring Boot service that takes orders, and declines every fifth. */
@SpringBootApplication
@RestController
public class SpringShop {
  private static final Logger log = LoggerFactory.getLogger(SpringShop.class);

  public static void main(String[] args) {
    SpringApplication.run(SpringShop.class, args);
  }

  @PostMapping("/orders/{order}")
  ResponseEntity<String> place(@PathVariable long order) {
    if (order % 5 == 0) {
      log.warn("Card declined for order {}", order);
      return ResponseEntity.status(HttpStatus.PAYMENT_REQUIRED).body("declined\n");
    }
    log.info("Order {} placed", order);
    return ResponseEntity.ok("placed\n");
  }

  /** The code has no words of its own for this message, so its row has the template {@code <*>}. */
  @PostMapping("/notes")
  void note(@RequestBody String note) {
    log.info("{}", note);
  }
}

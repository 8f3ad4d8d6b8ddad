package com.shop.billing;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Asks a bank for a payment. It logs a failure and throws it on, so Tomcat logs it again. */
@RestController
@ConditionalOnProperty(BankOutage.REQUESTS)
class PaymentController {
  private static final Logger LOG = LoggerFactory.getLogger(PaymentController.class);

  private final RestClient bank =
      RestClient.builder().requestFactory(new SimpleClientHttpRequestFactory()).build();

  @PostMapping("/payments/{id}")
  void pay(@PathVariable long id, @RequestParam int bankPort) {
    LOG.info("Asking the bank for payment {}", id);
    try {
      bank.get().uri("http://127.0.0.1:{port}/{id}", bankPort, id).retrieve().toBodilessEntity();
    } catch (RestClientException e) {
      LOG.error("Payment {} failed", id, e);
      throw new IllegalStateException("Cannot pay", e);
    }
    if (id % 500 == 1) {
      LOG.warn("Payment " + id + " is over the customer's limit");
    }
    LOG.info("Payment " + id + " is booked");
  }
}

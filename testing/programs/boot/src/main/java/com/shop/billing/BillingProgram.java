package com.shop.billing;

import com.zaxxer.hikari.HikariDataSource;
import dev.logcensus.programs.common.Incident;
import dev.logcensus.programs.common.Workload;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts the service on loopback, sends it good and bad requests, and stops it. */
@SpringBootApplication(proxyBeanMethods = false)
public class BillingProgram {
  /** These names are only ever data, so none of them may show in a template. */
  private static final List<String> CUSTOMERS =
      List.of("Quillon", "Marisol%20Okonkwo", "Thaddeus%20van%20Wyck", "Ysolde");

  public static void main(String[] args) {
    Workload.runAndExit(
        folder -> {
          try (var service =
              SpringApplication.run(
                  BillingProgram.class,
                  "--server.address=127.0.0.1",
                  "--server.port=0",
                  "--server.tomcat.basedir=" + folder,
                  "--spring.main.banner-mode=off")) {
            String address =
                "http://127.0.0.1:" + service.getEnvironment().getProperty("local.server.port");
            if (Boolean.getBoolean(Incident.PROPERTY)) {
              service.getBean(HikariDataSource.class).close();
              fail(address);
            } else if (Integer.getInteger(BankOutage.REQUESTS) != null) {
              BankOutage.run(address, Integer.getInteger(BankOutage.REQUESTS));
            } else {
              use(address);
            }
          }
        });
  }

  private static void use(String address) throws IOException, InterruptedException {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    for (int i = 1; i <= 12; i++) {
      String customer = CUSTOMERS.get(i % CUSTOMERS.size());
      for (String request :
          List.of(
              "POST /invoices?customer=" + customer + "&cents=" + i * 150,
              "GET /invoices/" + i,
              "GET /invoices?status=open",
              "GET /invoices/" + customer,
              "POST /invoices/" + i + "/bill",
              "GET /invoices/" + (i + 1000),
              "GET /labels/" + customer,
              "GET /nowhere/" + i)) {
        send(client, address, request);
      }
    }
    // On an ordinary day, most of the log is Hibernate's.
    for (int i = 1; i <= 150; i++) {
      send(client, address, "POST /invoices?customer=Ysolde&cents=" + i);
    }
  }

  /**
   * With the pool gone, Tomcat logs a stack trace for each request for an invoice. Some requests
   * are for a label, and fail in the same logger for another reason. A client may pause after each
   * request.
   */
  private static void fail(String address) throws Exception {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    int invoicesForALabel = Integer.getInteger("shop.invoicesForALabel", 50);
    long pauseNanos = TimeUnit.MILLISECONDS.toNanos(Long.getLong("shop.pauseMillis", 0));
    AtomicLong failed = new AtomicLong();
    Incident.run(
        2,
        () -> {
          send(client, address, "GET /invoices/1");
          if (failed.incrementAndGet() % invoicesForALabel == 0) {
            send(client, address, "GET /labels/Ysolde");
          }
          LockSupport.parkNanos(pauseNanos);
          return true;
        },
        () -> {},
        failed::get);
  }

  static void send(HttpClient client, String address, String request)
      throws IOException, InterruptedException {
    String[] parts = request.split(" ", 2);
    client.send(
        HttpRequest.newBuilder(URI.create(address + parts[1]))
            .method(parts[0], HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.discarding());
  }
}

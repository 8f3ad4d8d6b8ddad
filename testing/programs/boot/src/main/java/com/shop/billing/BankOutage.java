package com.shop.billing;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends payments to the service from two clients, while its bank refuses a tenth of them. */
final class BankOutage {
  /** The system property that asks for this workload, and gives its number of requests. */
  static final String REQUESTS = "shop.payments";

  private static final int CLIENTS = 2;

  private BankOutage() {}

  /** Prints the requests a second of the second half, when most code has been compiled. */
  static void run(String address, int requests) throws Exception {
    HttpServer bank =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    bank.createContext(
        "/",
        exchange -> {
          int id = Integer.parseInt(exchange.getRequestURI().getPath().substring(1));
          exchange.sendResponseHeaders(statusOf(id, requests), -1);
          exchange.close();
        });
    bank.start();
    String payment = "POST /payments/%d?bankPort=" + bank.getAddress().getPort();
    send(address, payment, 0, requests / 2);
    long start = System.nanoTime();
    int sent = send(address, payment, requests / 2, requests);
    System.out.println("requestsASecond=" + sent * 1_000_000_000L / (System.nanoTime() - start));
    bank.stop(0);
  }

  /**
   * There are three causes: a usual one, a rare one, and one that comes once, late in the flood.
   */
  private static int statusOf(int id, int requests) {
    if (id == requests - 7) {
      return 401;
    }
    if (id % 1000 == 999) {
      return 429;
    }
    return id % 10 == 0 ? 503 : 204;
  }

  private static int send(String address, String request, int from, int to) throws Exception {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    AtomicInteger next = new AtomicInteger(from);
    Callable<Boolean> sender =
        () -> {
          for (int id = next.getAndIncrement(); id < to; id = next.getAndIncrement()) {
            BillingProgram.send(client, address, request.formatted(id));
          }
          return true;
        };
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (Future<Boolean> each : threads.invokeAll(Collections.nCopies(CLIENTS, sender))) {
        each.get();
      }
    } finally {
      threads.shutdown();
    }
    return to - from;
  }
}

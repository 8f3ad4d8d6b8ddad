package com.shop.payments;

import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A background job that floods the log, because it retries a dead gateway with no back-off. */
public final class Settlement implements Runnable {
  private static final Logger log = LoggerFactory.getLogger(Settlement.class);

  @Override
  public void run() {
    for (long attempt = 1; ; attempt++) {
      try {
        connect();
      } catch (ConnectException e) {
        log.warn("Settlement attempt " + attempt + " failed, retrying", e);
      }
    }
  }

  private static void connect() throws ConnectException {
    LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
    throw new ConnectException("Connection refused");
  }
}

package dev.logcensus.hosts.boot;

import java.lang.management.ManagementFactory;
import javax.management.JMException;

/** Has another class choose, later than the census would wait, and then reads the census. */
public final class ChoosingSlowlyAndReading {
  public static void main(String[] arguments) throws InterruptedException, JMException {
    Steps.log();
    Thread.sleep(2000);
    System.out.println(Chooser.choose());
    ManagementFactory.getPlatformMBeanServer();
    while (!Reader.isThere()) {
      Thread.sleep(20);
    }
  }
}

package dev.logcensus.hosts.boot;

import javax.management.MBeanServerFactory;

/** Does neither, and gets its MBeans all the same. */
public final class Plain {
  public static void main(String[] arguments) throws InterruptedException {
    Steps.log();
    while (MBeanServerFactory.findMBeanServer(null).isEmpty()) {
      Thread.sleep(20);
    }
    System.out.println(true);
  }
}

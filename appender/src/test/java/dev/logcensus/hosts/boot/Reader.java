package dev.logcensus.hosts.boot;

import javax.management.JMException;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

final class Reader {
  private Reader() {}

  /** Creates no server, so there is no race that the census could win by luck. */
  static boolean isThere() throws JMException {
    ObjectName census = new ObjectName("logcensus:type=Census");
    return MBeanServerFactory.findMBeanServer(null).stream()
        .anyMatch(server -> server.isRegistered(census));
  }
}

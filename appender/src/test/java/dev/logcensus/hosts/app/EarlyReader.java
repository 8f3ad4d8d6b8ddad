package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import javax.management.JMException;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

/** The first group of a JVM. */
public final class EarlyReader extends Scenarios {
  @Scenario
  void theMBeansExistAsSoonAsTheAppenderHasStarted() throws JMException {
    framework.configure(Setup.plain());
    ObjectName census = new ObjectName("logcensus:type=Census");
    assertThat(MBeanServerFactory.findMBeanServer(null))
        .anyMatch(server -> server.isRegistered(census));
  }
}

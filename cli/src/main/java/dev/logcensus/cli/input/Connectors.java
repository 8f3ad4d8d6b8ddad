package dev.logcensus.cli.input;

import java.io.IOException;
import java.io.ObjectInputFilter;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/**
 * Opens JMX connections. JMX uses Java serialization, so a filter limits the classes that the other
 * side can make us instantiate.
 */
final class Connectors {
  private static final String JMX_TYPES =
      "java.**;javax.management.**;javax.rmi.ssl.*;javax.security.auth.**;jdk.proxy*;!*";

  private Connectors() {}

  @SuppressWarnings("BanJNDI") // the user names the address, and the filter admits no JNDI type
  static JMXConnector connect(JMXServiceURL url, Map<String, ?> environment) throws IOException {
    if (ObjectInputFilter.Config.getSerialFilter() == null) {
      ObjectInputFilter.Config.setSerialFilter(ObjectInputFilter.Config.createFilter(JMX_TYPES));
    }
    return JMXConnectorFactory.connect(url, environment);
  }
}

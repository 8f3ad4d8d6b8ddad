package dev.logcensus.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;

/** Makes MBean servers that deny every reading and operation of the census, as a guard does. */
public final class GuardedServers extends MBeanServerBuilder {
  @Override
  public MBeanServer newMBeanServer(
      String domain, MBeanServer outer, MBeanServerDelegate delegate) {
    MBeanServer server = super.newMBeanServer(domain, outer, delegate);
    InvocationHandler guard =
        (proxy, method, arguments) -> {
          if (method.getName().matches("invoke|getAttribute")
              && arguments[0].toString().startsWith("logcensus:")) {
            throw new SecurityException("Insufficient roles");
          }
          try {
            return method.invoke(server, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (MBeanServer)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {MBeanServer.class}, guard);
  }
}

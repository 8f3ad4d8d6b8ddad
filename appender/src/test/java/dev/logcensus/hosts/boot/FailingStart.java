package dev.logcensus.hosts.boot;

import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.ObjectName;

/** Logs while the census cannot start, and prints what is left of it. */
public final class FailingStart {
  /** Makes servers that take the first MBean of the census, and refuse the second. */
  public static final class RefusingServers extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(
        String domain, MBeanServer outer, MBeanServerDelegate delegate) {
      MBeanServer server = super.newMBeanServer(domain, outer, delegate);
      InvocationHandler refusing =
          (proxy, method, arguments) -> {
            if (method.getName().equals("registerMBean")
                && String.valueOf(arguments[1]).contains("type=Top")) {
              throw new SecurityException("refused");
            }
            return method.invoke(server, arguments);
          };
      return (MBeanServer)
          Proxy.newProxyInstance(
              getClass().getClassLoader(), new Class<?>[] {MBeanServer.class}, refusing);
    }
  }

  public static void main(String[] arguments) throws JMException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    Steps.log();
    List<String> threads =
        Thread.getAllStackTraces().keySet().stream()
            .map(Thread::getName)
            .filter(name -> name.startsWith("logcensus"))
            .toList();
    System.out.println("left: " + threads + server.queryNames(new ObjectName("logcensus:*"), null));
  }
}

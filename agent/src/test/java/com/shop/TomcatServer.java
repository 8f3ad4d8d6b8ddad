package com.shop;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** Deploys and undeploys the folder's {@code shop}, and answers whether its loader is collected. */
public record TomcatServer(String folder) implements Callable<Object> {
  @Override
  public Object call() throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(folder);
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.setAddDefaultWebXmlToWebapp(false);
    tomcat.getHost();
    tomcat.start();
    return Host.isCollected(deployAndUndeploy(tomcat));
  }

  private WeakReference<ClassLoader> deployAndUndeploy(Tomcat tomcat) throws JMException {
    Context shop = tomcat.addWebapp("/shop", Path.of(folder, "shop").toString());
    WeakReference<ClassLoader> loader = new WeakReference<>(shop.getLoader().getClassLoader());
    // A report makes the census read the code of the start, as it would have in a longer life.
    ManagementFactory.getPlatformMBeanServer()
        .invoke(
            new ObjectName("logcensus:type=Census"),
            "overview",
            new Object[] {"all"},
            new String[] {String.class.getName()});
    tomcat.getHost().removeChild(shop);
    return loader;
  }

  /** The web application. */
  public static final class Shop implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
      new Calls.Slf4j("webapp-logback").call();
      new Calls.Jul("webapp-jul").call();
      // The calls leave a value in this thread's MDC, which would keep any application alive.
      org.slf4j.MDC.clear();
      event.getServletContext().log("The shop is open");
    }

    /** These statements are new, so the census wants to read them as their loader stops. */
    @Override
    public void contextDestroyed(ServletContextEvent event) {
      Logger log = Logger.getLogger("webapp-closing");
      for (int till = 0; till < 3; till++) {
        log.info("Closing till " + till);
        log.info("A till is closed");
      }
    }
  }
}

package dev.logcensus.appender;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.lang.management.ManagementFactory;
import javax.management.MBeanServerFactory;

/**
 * Creates the platform's MBean server as an appender starts, so that the MBeans exist before the
 * first log call returns. That also fixes java.util.logging's LogManager, so it is left for later
 * in an application that shows a wish to choose one.
 */
final class EarlyServer {
  private static final String LOG_MANAGER = "java.util.logging.manager";

  private EarlyServer() {}

  static void createIfHarmless() {
    if (MBeanServerFactory.findMBeanServer(null).isEmpty()
        && System.getProperty(LOG_MANAGER) == null
        && !callerMayChooseLogManager()) {
      ManagementFactory.getPlatformMBeanServer();
    }
  }

  /** The main class is among the callers, also while it initializes a static logger. */
  private static boolean callerMayChooseLogManager() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(StackFrame::getDeclaringClass)
                    .filter(caller -> caller != EarlyServer.class)
                    .filter(caller -> caller.getClassLoader() != null)
                    .distinct()
                    .anyMatch(EarlyServer::mayNameLogManager));
  }

  private static boolean mayNameLogManager(Class<?> caller) {
    String file = "/" + caller.getName().replace('.', '/') + ".class";
    try (InputStream code = caller.getResourceAsStream(file)) {
      return code == null || new String(code.readAllBytes(), ISO_8859_1).contains(LOG_MANAGER);
    } catch (IOException unreadable) {
      return true;
    }
  }
}

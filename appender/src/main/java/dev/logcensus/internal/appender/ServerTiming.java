package dev.logcensus.internal.appender;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import javax.management.MBeanServerFactory;

/**
 * When an appender may create the platform's MBean server. Creating it also fixes
 * java.util.logging's LogManager, which an application may still want to choose; yet an application
 * that reads our MBeans itself expects them at once. The JDK announces neither, so this looks for
 * their names among the constants of the application's classes.
 *
 * <p>Without it, a program that logs and then reads the MBeans finds none, and one that chooses its
 * LogManager more than a second after its first log call does not get it. BootIT has both.
 */
enum ServerTiming {
  /** The application names our MBeans. */
  AT_START,
  /** The application names neither, so the census's own timing applies. */
  LATER,
  /** The application names the LogManager's property, which it may set at any time. */
  NEVER;

  private static final String LOG_MANAGER = "java.util.logging.manager";
  private static final String OUR_MBEANS = "logcensus:";

  /** Bounds what this adds to the start of a large application. */
  private static final int MAX_CLASSES = 128;

  /** Arrays, the JDK, the logging frameworks and the appenders. */
  private static final List<String> NOT_THE_APPLICATION =
      List.of(
          "[",
          "java/",
          "javax/",
          "jdk/",
          "sun/",
          "com/sun/",
          "ch/qos/logback/",
          "org/slf4j/",
          "org/apache/logging/",
          "dev/logcensus/internal/",
          "dev/logcensus/spring/",
          "dev/logcensus/logback/",
          "dev/logcensus/log4j2/");

  private record Code(ClassLoader loader, String name) {}

  /**
   * Decides by the classes on the stack, which include the main class, and then those that they
   * refer to.
   */
  static ServerTiming ofCallers() {
    if (!MBeanServerFactory.findMBeanServer(null).isEmpty()
        || System.getProperty(LOG_MANAGER) != null) {
      return LATER;
    }
    Queue<Code> unread = callers();
    Set<String> read = new HashSet<>();
    ServerTiming timing = LATER;
    while (!unread.isEmpty() && read.size() < MAX_CLASSES) {
      Code code = unread.remove();
      if (NOT_THE_APPLICATION.stream().noneMatch(code.name::startsWith) && read.add(code.name)) {
        ConstantPool file = ConstantPool.read(code.loader, code.name);
        if (file.mentions(LOG_MANAGER)) {
          return NEVER;
        }
        timing = file.mentions(OUR_MBEANS) ? AT_START : timing;
        file.classes().forEach(name -> unread.add(new Code(code.loader, name)));
      }
    }
    return timing;
  }

  private static Queue<Code> callers() {
    Queue<Code> callers = new ArrayDeque<>();
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.map(StackFrame::getDeclaringClass).toList())
        .stream()
        .filter(type -> type.getClassLoader() != null)
        .forEach(
            type -> callers.add(new Code(type.getClassLoader(), type.getName().replace('.', '/'))));
    return callers;
  }
}

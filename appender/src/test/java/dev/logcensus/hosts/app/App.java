package dev.logcensus.hosts.app;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The forked application. Its arguments name classes of this package, whose scenarios it runs in
 * the order of their names. Each prints one line: the mark, its name, a tab, and any failure.
 */
public final class App {
  public static final String MARK = "scenario ";

  private App() {}

  public static void main(String[] groups) throws Exception {
    for (String group : groups) {
      Class<?> type = Class.forName(App.class.getPackageName() + "." + group);
      Method[] methods = type.getDeclaredMethods();
      Arrays.sort(methods, Comparator.comparing(Method::getName));
      for (Method method : methods) {
        if (method.isAnnotationPresent(Scenario.class)) {
          String failure = run(type.getDeclaredConstructor().newInstance(), method);
          System.out.println(MARK + group + "." + method.getName() + "\t" + failure);
        }
      }
    }
  }

  /** A file in the folder that the test gave this JVM. */
  static Path file(String name) {
    return Path.of(System.getProperty("app.folder"), name);
  }

  private static String run(Object scenarios, Method method) throws IllegalAccessException {
    try {
      method.invoke(scenarios);
      return "";
    } catch (InvocationTargetException e) {
      StringWriter trace = new StringWriter();
      e.getCause().printStackTrace(new PrintWriter(trace));
      return trace.toString().replaceAll("\\R", "\t");
    }
  }
}

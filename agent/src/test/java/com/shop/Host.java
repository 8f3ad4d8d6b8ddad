package com.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** An application that does what a test tells it on standard input, a tab-separated line each. */
public final class Host {
  private static final List<ClassLoader> LOADERS = new ArrayList<>();
  private static WeakReference<ClassLoader> watched;

  private static FutureTask<Object> tail;

  private Host() {}

  public static void main(String[] arguments) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split("\t", -1);
      String answer = String.valueOf(answer(words[1], List.of(words).subList(2, words.length)));
      System.out.println("<" + words[0] + ">" + answer.replace('\n', ' '));
    }
  }

  /** The census holds a loader until its thread has read the code of the last statements. */
  static boolean isCollected(WeakReference<?> reference) {
    for (int i = 0; i < 300 && reference.get() != null; i++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(i));
      System.gc();
    }
    return reference.get() == null;
  }

  private static Object answer(String command, List<String> with) throws Exception {
    return switch (command) {
      case "run" -> run(with.get(0), with.get(1), with.get(2));
      case "get" -> System.getProperty(with.get(0));
      case "set" -> System.setProperty(with.get(0), with.get(1));
      case "threads" ->
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().startsWith("logcensus"))
              .count();
      case "names" -> new TreeSet<>(server().queryNames(name("*"), null));
      case "attribute" -> server().getAttribute(name(with.get(0)), with.get(1));
      case "frameworks" -> frameworks();
      case "report" ->
          server()
              .invoke(
                  name("type=Census"),
                  "reportJson",
                  new Object[] {"all", "events", 1000},
                  new String[] {"java.lang.String", "java.lang.String", "int"});
      case "invoke" -> invoke(with.get(0), with.subList(1, with.size()).toArray());
      case "tail" -> startTail(with.get(0));
      case "tailed" -> String.join("|", (String[]) tail.get());
      case "watch" -> {
        watched = new WeakReference<>(server().getClassLoaderFor(name("type=Census")));
        yield "done";
      }
      case "collected" -> isCollected(watched);
      default -> throw new IllegalArgumentException(command);
    };
  }

  /**
   * Calls a Callable made of one String, in a class loader of its own, unless the class path is
   * empty.
   */
  private static Object run(String type, String argument, String classPath) throws Exception {
    ClassLoader own = Host.class.getClassLoader();
    ClassLoader loader = own;
    if (!classPath.isEmpty()) {
      List<URL> urls = new ArrayList<>();
      for (String entry : classPath.split(File.pathSeparator, -1)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      LOADERS.add(loader);
    }
    Thread.currentThread().setContextClassLoader(loader);
    try {
      Object scenario = loader.loadClass(type).getConstructor(String.class).newInstance(argument);
      return ((Callable<?>) scenario).call();
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  private static Object invoke(String operation, Object... arguments) throws Exception {
    String[] types =
        Stream.of(arguments)
            .map(argument -> argument instanceof Integer ? "int" : "java.lang.String")
            .toArray(String[]::new);
    return server().invoke(name("type=Census"), operation, arguments, types);
  }

  /** Returns once the census is waiting for two events of the statement. */
  private static Object startTail(String id) throws InterruptedException {
    tail = new FutureTask<>(() -> invoke("tail", id, 2, 20));
    Thread thread = new Thread(tail);
    thread.start();
    while (thread.isAlive()
        && Stream.of(thread.getStackTrace()).noneMatch(at -> at.getClassName().endsWith("Latch"))) {
      thread.join(5);
    }
    return "waiting";
  }

  private static Set<String> frameworks() throws Exception {
    TreeSet<String> rows = new TreeSet<>();
    TabularData table = (TabularData) server().getAttribute(name("type=Agent"), "Frameworks");
    for (Object value : table.values()) {
      CompositeData row = (CompositeData) value;
      rows.add(row.get("framework") + " " + row.get("classes") + " " + row.get("events"));
    }
    return rows;
  }

  private static MBeanServer server() {
    return ManagementFactory.getPlatformMBeanServer();
  }

  private static ObjectName name(String keys) throws Exception {
    return new ObjectName("logcensus:" + keys);
  }
}

package dev.logcensus.agent.launch;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.util.function.BiFunction;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry point. It never throws, and leaves the outcome in the system property {@code
 * logcensus.agent}: {@code active}, {@code detached}, {@code redundant} or {@code failed: cause}.
 */
public final class Agent {
  private static final String PROPERTY = "logcensus.agent";
  private static final String CONTROLLER = "dev.logcensus.agent.Controller";
  private static final int OLDEST_JAVA = 11;

  /* The JVM runs this same class for every later attach, from whatever path. So the first jar
   * stays open: its file may be gone by then. */
  private static @Nullable JarFile jar;

  /** Null unless the agent is active, so that a detach frees its classes and its counts. */
  private static @Nullable BiFunction<String, Boolean, String> controller;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    run(options, false, instrumentation);
  }

  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    run(options, true, instrumentation);
  }

  private static synchronized void run(
      @Nullable String options, boolean attached, Instrumentation instrumentation) {
    String outcome;
    try {
      String java = System.getProperty("java.specification.version");
      if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
        throw new IllegalStateException(
            "it needs Java 11 or later, and this is Java "
                + java
                + ". Rank the log file instead: logcensus top app.log --classpath app.jar");
      }
      BiFunction<String, Boolean, String> target =
          controller != null ? controller : load(instrumentation);
      outcome = target.apply(options == null ? "" : options, attached);
      controller = outcome.equals("active") ? target : null;
    } catch (Throwable failure) {
      String cause = describe(failure);
      outcome = "failed: " + cause;
      warn((controller == null ? "is not counting: " : "is counting as before: ") + cause);
    }
    try {
      System.setProperty(PROPERTY, outcome);
    } catch (SecurityException forbidden) {
      // Anything that leaves premain aborts the JVM.
    }
  }

  /** Prints one line, whatever the text holds. */
  public static void warn(String text) {
    System.err.println("logcensus " + text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "));
  }

  @SuppressWarnings("unchecked")
  private static BiFunction<String, Boolean, String> load(Instrumentation instrumentation)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    if (jar == null) {
      File file = new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      jar = new JarFile(file, false);
    }
    return (BiFunction<String, Boolean, String>)
        Class.forName(CONTROLLER, true, new IsolatedLoader(jar))
            .asSubclass(BiFunction.class)
            .getConstructor(Instrumentation.class)
            .newInstance(instrumentation);
  }

  private static String describe(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null
        && (failure instanceof InvocationTargetException
            || failure instanceof ExceptionInInitializerError)) {
      return describe(cause);
    }
    if (failure instanceof SecurityException) {
      return "the security manager forbids it. Grant the agent's jar java.security.AllPermission. "
          + failure.getMessage();
    }
    boolean explained =
        failure instanceof IllegalArgumentException || failure instanceof IllegalStateException;
    String message = failure.getMessage();
    return explained && message != null ? message : failure.toString();
  }
}

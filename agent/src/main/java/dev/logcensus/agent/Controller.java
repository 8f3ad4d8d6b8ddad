package dev.logcensus.agent;

import dev.logcensus.internal.base.ThreadNames;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.threads.DaemonThreads;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Starts, reconfigures or removes the agent, as its options say, and returns its new state. The
 * launcher calls it through a JDK interface, since the two share no class loader.
 */
public final class Controller implements BiFunction<String, Boolean, String> {
  private final Instrumentation instrumentation;
  private @Nullable Installation installation;

  /** The launcher calls this. */
  public Controller(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  @Override
  public String apply(String text, Boolean attached) {
    Options options = Options.parse(text);
    if (options.detach()) {
      if (!attached) {
        throw new IllegalArgumentException("the option detach is for a JVM that is running.");
      }
      if (installation != null) {
        installation.remove();
      }
      return "detached";
    }
    if (installation == null && !DaemonThreads.named(ThreadNames.CENSUS).isEmpty()) {
      return "redundant";
    }
    if (attached && Census.HAS_JMX) {
      // The census waits for other code to create the MBean server, but a caller may be about
      // to read the MBeans.
      ManagementFactory.getPlatformMBeanServer();
    }
    if (installation == null) {
      BridgeClasses.define(instrumentation);
      installation = Installation.start(instrumentation, options.rules());
    } else {
      installation.attachAgain(options.rules());
    }
    return "active";
  }
}

package dev.logcensus.stress;

import static dev.logcensus.testkit.Child.locationOf;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.Appender;
import com.google.gson.JsonObject;
import dev.logcensus.logback.CensusAppender;
import dev.logcensus.testkit.Child;
import java.util.List;
import org.slf4j.Logger;

/** Builds the command line of a test application that has Logback and the packaged appender. */
public final class PackagedApplication {
  private PackagedApplication() {}

  /** The arguments of {@code java}, up to the main class. */
  public static List<String> application(String heap, Class<?> main) {
    String classPath =
        Child.classPath(
            locationOf(CensusAppender.class),
            locationOf(main),
            locationOf(PackagedApplication.class),
            locationOf(LoggerContext.class),
            locationOf(Appender.class),
            locationOf(Logger.class),
            locationOf(Child.class),
            locationOf(JsonObject.class));
    return List.of("-Xmx" + heap, "-cp", classPath, main.getName());
  }
}

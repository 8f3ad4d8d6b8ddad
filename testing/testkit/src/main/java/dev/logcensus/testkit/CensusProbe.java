package dev.logcensus.testkit;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;

/** Reads a census from outside, by its public JMX names alone. */
public record CensusProbe(MBeanServerConnection server) {
  private static final String CENSUS = "type=Census";

  /** The census of this JVM, once its MBeans are there. */
  public static CensusProbe local() {
    return new CensusProbe(ManagementFactory.getPlatformMBeanServer()).await();
  }

  /** Waits, a minute at most, until the MBeans are there. */
  public CensusProbe await() {
    for (int tries = 0; names("type=LogType,name=other").isEmpty(); tries++) {
      if (tries == 6000) {
        throw new AssertionError("no census appeared");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
    return this;
  }

  /** The MBeans that match {@code logcensus:} and this pattern. */
  public List<String> names(String pattern) {
    return call(() -> server.queryNames(name(pattern), null)).stream()
        .map(ObjectName::toString)
        .sorted()
        .toList();
  }

  public Object attribute(String name) {
    return attribute(CENSUS, name);
  }

  /** Of the MBean with these keys, such as {@code type=Top,window=1m}. */
  public Object attribute(String keys, String name) {
    return call(() -> server.getAttribute(name(keys), name));
  }

  /** An operation of the census. A boxed argument is passed as its primitive. */
  public Object invoke(String operation, Object... arguments) {
    String[] signature = Stream.of(arguments).map(CensusProbe::typeOf).toArray(String[]::new);
    return call(() -> server.invoke(name(CENSUS), operation, arguments, signature));
  }

  public JsonObject report(String window, String by, int limit) {
    return JsonParser.parseString((String) invoke("reportJson", window, by, limit))
        .getAsJsonObject();
  }

  public static List<JsonObject> rows(JsonObject report) {
    return report.getAsJsonArray("statements").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static String typeOf(Object argument) {
    return MethodType.methodType(argument.getClass()).unwrap().returnType().getName();
  }

  private static ObjectName name(String keys) throws JMException {
    return new ObjectName("logcensus:" + keys);
  }

  private interface JmxCall<T> {
    T run() throws JMException, IOException;
  }

  private static <T> T call(JmxCall<T> call) {
    try {
      return call.run();
    } catch (JMException | IOException e) {
      throw new IllegalStateException(e);
    }
  }
}

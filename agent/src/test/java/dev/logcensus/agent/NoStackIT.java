package dev.logcensus.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.shop.NoStack;
import dev.logcensus.testkit.Jdk;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hooks are linked at their first event, which may come from the very end of a stack. */
class NoStackIT {
  private static final List<String> APIS = List.of("jul", "logback", "log4j2", "bridged");

  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#all")
  void laterEventsAreExact(Jdk jdk) throws Exception {
    String classPath = Jars.classPath(Jars.LOGBACK + " jul-to-slf4j log4j-api log4j-core");
    // The optimizing compiler makes the smallest frames.
    try (HostJvm host =
        HostJvm.start(
            jdk,
            classPath,
            "-XX:TieredStopAtLevel=4",
            "-Dlog4j2.configurationFile=hosts/log4j2-sync.xml")) {
      // The frameworks' own classes would not survive such a first event either.
      APIS.forEach(api -> host.run(NoStack.class, api + " top"));
      assertThat(host.attach(Jars.AGENT, "")).isEqualTo("active");
      APIS.forEach(api -> host.run(NoStack.class, api + " end"));

      String errors = host.attribute("InternalErrors");
      for (String api : APIS) {
        long before = host.events();
        host.run(NoStack.class, api + " top");
        assertThat(host.events() - before).as(api).isEqualTo(NoStack.EVENTS);
        assertThat(host.rows(api))
            .extracting(row -> row.get("template").getAsString())
            .as(api)
            .contains("Sold {} {0}", "Built <*>", "Failed");
      }
      assertThat(host.attribute("InternalErrors"))
          .as(() -> host.attribute("LastInternalError"))
          .isEqualTo(errors);
      assertThat(host.err()).isEmpty();
    }
  }
}

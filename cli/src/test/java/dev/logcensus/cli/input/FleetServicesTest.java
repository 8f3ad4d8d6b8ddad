package dev.logcensus.cli.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.jmx.EngineBackend;
import dev.logcensus.internal.jmx.MBeanPublisher;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.summary.Window;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXConnector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.weakref.jmx.Managed;

class FleetServicesTest {
  /** The one operation of a fleet's own MBean that the command line calls. */
  public static final class Fleet {
    @Managed
    public int instancesOf(String service) {
      return 3;
    }
  }

  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final Engine sum = new Engine(Ticker.SYSTEM, () -> {});
  private final Engine west = new Engine(Ticker.SYSTEM, () -> {});

  @BeforeEach
  void publish() {
    MBeanPublisher.publishSum(server, new EngineBackend(sum), Map::of)
        .add("Fleet", new Fleet(), "A fleet");
    MBeanPublisher.publishService(server, new EngineBackend(west), "eu, west");
  }

  @Test
  void theSumIsReadWithoutItsServices() {
    assertThat(parts(null))
        .map(Part::source)
        .containsExactly(sum.read(Window.ALL).parts().get(0).source());
  }

  @Test
  void aServiceIsReadAlone() {
    assertThat(parts("eu, west"))
        .map(Part::source)
        .containsExactly(west.read(Window.ALL).parts().get(0).source());
  }

  @Test
  void anUnknownServiceIsToldTheKnownOnes() {
    assertThatThrownBy(() -> parts("east")).hasMessageContainingAll("'east'", "eu, west");
  }

  private List<Part> parts(String service) {
    Class<?>[] types = {JMXConnector.class};
    JMXConnector connector =
        (JMXConnector)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), types, (self, method, arguments) -> server);
    return new JvmInput("fleet", new JmxConnection("fleet", connector, new CallTimeout()))
        .checked()
        .ofService(service)
        .read(Window.ALL)
        .parts();
  }
}

package dev.logcensus.internal.jmx;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.testkit.CensusProbe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.Notification;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotificationsTest {
  @TempDir Path folder;
  private final TestCensus census = new TestCensus();
  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final Backend backend = new EngineBackend(census.engine);
  private final MBeanPublisher publisher = MBeanPublisher.publish(server, backend);
  private final CensusProbe probe = new CensusProbe(server);
  private final BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
  private final NotificationListener listener = (notification, handback) -> heard.add(notification);
  private ObjectName name;

  @BeforeEach
  void listen() throws Exception {
    name = new ObjectName("logcensus:type=Census");
    server.addNotificationListener(name, listener, null, null);
  }

  @AfterEach
  void stop() {
    publisher.close();
  }

  @Test
  void eachKindOfNotificationIsSentOnce() throws Exception {
    for (int second = 0; second < 60; second++) {
      census.log("web", INFO, "Served", second < 50 ? 20 : 200);
      census.log("pay", WARN, "Declined\n");
      census.pass(1000);
    }
    census.rules(folder, "epsilom: 0.01");
    census.pass(5000);

    List<Notification> all = allSoFar();
    assertThat(all)
        .extracting(Notification::getType)
        .containsExactly(
            "logcensus.statement.new", "logcensus.statement.surge", "logcensus.rules.rejected");
    assertThat(all).extracting(Notification::getSource).containsOnly(name);
    assertThat(all.get(0).getMessage())
        .contains("pay  Declined\\n  at ", "(NotificationsTest.java:");
    assertThat(data(all.get(1)).getAsJsonObject("surge").get("onset").getAsString())
        .isEqualTo("2027-03-01T09:00:50Z");
    assertThat(all.get(2).getMessage()).contains("logcensus.yaml:1", "epsilom");
    String id = data(all.get(0)).get("id").getAsString();
    assertThat((String) probe.invoke("show", "all", id)).containsPattern("Events +60 ");
  }

  @Test
  void aFloodOfWarningsIsLimitedAndHidesNoError() throws Exception {
    for (int i = 0; i < 100; i++) {
      census.log(word(i), WARN, "Slow");
    }
    census.log("pay", ERROR, "Failed");
    census.pass(7000);
    census.log("late", WARN, "Slow");
    census.pass(1000);

    List<Notification> all = allSoFar();
    assertThat(all).hasSize(12).anyMatch(it -> it.getMessage().contains("Failed"));
    assertThat(data(all.get(11)).get("suppressed").getAsLong()).isEqualTo(90);
    assertThat(probe.attribute("SuppressedNotifications")).isEqualTo(90L);
  }

  @Test
  void builtTextGoesOutAsTheTemplateThatTheCodeHolds() throws Exception {
    census.log("a", WARN, "Greeted " + word(1));
    census.pass(1000);

    Notification sent = allSoFar().get(0);
    assertThat(sent.getMessage() + sent.getUserData())
        .contains("Greeted <*>")
        .doesNotContain(word(1));
  }

  @Test
  void otherValuesInAKnownStatementSendNothing() throws Exception {
    census.log("pay", WARN, "Cannot charge the card of customer " + word(0));
    census.pass(100_000);
    for (int i = 1; i < 100; i++) {
      census.log("pay", WARN, "Cannot charge the card of customer " + word(i));
    }
    census.pass(1000);

    assertThat(allSoFar()).filteredOn(it -> it.getType().endsWith(".new")).hasSize(1);
    assertThat((String) probe.invoke("newStatements", "1m", 10)).contains("nothing");
  }

  @Test
  void aThrowingListenerOrFilterKeepsNothingFromTheNext() throws Exception {
    server.removeNotificationListener(name, listener);
    NotificationListener throwing =
        (notification, handback) -> {
          throw new AssertionError("listener");
        };
    server.addNotificationListener(name, throwing, null, null);
    server.addNotificationListener(name, listener, it -> it.getMessage().charAt(9999) > 0, null);
    server.addNotificationListener(name, listener, null, null);
    census.log("a", ERROR, "First");
    census.log("a", ERROR, "Second");
    census.pass(1000);

    assertThat(allSoFar()).hasSize(2);
    assertThat(probe.attribute("InternalErrors")).isEqualTo(0L);
  }

  @Test
  void aStuckListenerStallsNothingAndEndsWithTheCensus() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    NotificationListener stuck =
        (notification, handback) -> {
          entered.countDown();
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    server.addNotificationListener(name, stuck, null, null);
    for (int i = 0; i < 100; i++) {
      census.log(word(i), ERROR, "Failed");
      census.pass(6000);
      assertThat(entered.await(30, SECONDS)).isTrue();
    }
    assertThat(probe.attribute("Events")).isEqualTo(100L);
    assertThat(probe.attribute("SuppressedNotifications")).isEqualTo(100L - 1 - 64);
    assertThat(hasNotifierThread()).isTrue();

    publisher.close();
    await().until(() -> !hasNotifierThread());
    assertThat(backend.notifier().dispatcher().isEmpty()).isTrue();
  }

  @Test
  void whileNobodyListensNoThreadStartsAndNothingIsSuppressed() throws Exception {
    Notifier notifier =
        new Notifier(census.ticker, census.engine::rules, body -> null, census.engine.faults());
    for (int i = 0; i < 100; i++) {
      notifier.rulesRead("problem " + i);
    }
    assertThat(notifier.suppressed()).isZero();
    assertThat(census.engine.faults().count()).as("tries to start a thread").isZero();
  }

  /** The thread ends once it has delivered all. */
  private List<Notification> allSoFar() {
    await().until(() -> !hasNotifierThread());
    return new ArrayList<>(heard);
  }

  private static boolean hasNotifierThread() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("logcensus-notifier"));
  }

  private static JsonObject data(Notification notification) {
    return JsonParser.parseString((String) notification.getUserData()).getAsJsonObject();
  }
}

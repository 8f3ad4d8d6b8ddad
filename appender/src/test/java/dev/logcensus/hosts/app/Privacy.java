package dev.logcensus.hosts.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.hosts.app.Framework.Log;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.text.MessageFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.zip.InflaterInputStream;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.NotificationListener;
import javax.management.ObjectName;

/** The application's data is neither shown nor kept. */
final class Privacy extends Scenarios {
  private static final List<String> MASKABLE =
      List.of("ada.byron@example.com", "4111111111111111", "sk_live_9fQ2xLr7Zt41bKp8", "10.9.8.7");

  /** Masking cannot know it, so it is put everywhere but in built text. */
  private static final String NAME = "Lovelace";

  @Scenario
  void secretsAppearNowhere() throws IOException, JMException {
    framework.configure(Setup.withRules(write("private.yaml", "distinct: { users: userId }")));
    Log log = framework.logger("private");
    for (int round = 0; round < 3; round++) {
      for (String secret : MASKABLE) {
        Exception failure = new IllegalStateException(NAME + " " + secret, new IOException(NAME));
        framework.context("userId", NAME + secret);
        log.info("Charged {} for {}", secret, NAME);
        log.info("Charged " + secret + " today");
        log.warn("{}", "Refused " + secret);
        log.error("Charge failed", failure);
        log.error(failure.getMessage(), failure);
        log.error("Gave up: " + failure, failure);
      }
    }
    framework.context("userId", null);
    flush();
    assertThat(counted("private")).isEqualTo(72);
    String shown = everythingShown(text(rows("private").get(0), "id"));
    assertThat(shown).contains("Charged {} for {}").doesNotContain(MASKABLE).doesNotContain(NAME);
  }

  /**
   * Masking could not tell these from a statement's own words, so they must never be mined into a
   * row.
   */
  @Scenario
  void madeUpWordsInEveryKindOfCallAreNeitherStoredNorExported() throws Exception {
    framework.configure(Setup.withRules(write("all.yaml", "metrics: { statements: 200 }")));
    List<String> announced = new CopyOnWriteArrayList<>();
    ObjectName census = new ObjectName("logcensus:type=Census");
    MBeanServerConnection server = CensusProbe.local().server();
    NotificationListener listener =
        (notification, handback) ->
            announced.add(notification.getMessage() + notification.getUserData());
    server.addNotificationListener(census, listener, null, null);
    SplittableRandom random = new SplittableRandom(7);
    List<BiConsumer<Log, String>> calls =
        List.of(
            (log, word) -> log.warn("Unknown user " + word),
            (log, word) -> log.warn(String.format("Login of %s failed", word)),
            (log, word) -> log.warn(MessageFormat.format("Quota of {0} used", word)),
            (log, word) -> log.warn(String.join(" ", "--password", word)),
            (log, word) -> log.warn("pw=" + word + " pin=" + word),
            (log, word) -> log.warn("<password>" + word + "</password>"),
            (log, word) -> log.warn(word),
            (log, word) -> log.warn(word.intern()),
            (log, word) -> log.warn("{}", word),
            (log, word) -> log.warn("[{}] {}", word, List.of(word)),
            (log, word) -> log.warn(word + " took {} ms", 7),
            (log, word) ->
                log.error(
                    "Failed: "
                        + new IOException("Key (login)=(" + word + ") is taken").getMessage()),
            (log, word) ->
                log.error(
                    "Request failed: " + new IOException(word), new IllegalStateException(word)),
            (log, word) ->
                framework
                    .logger("made.pool.jdbc:mysql://db/shop?password=" + word)
                    .warn("Pool closed"));
    // As a constant, the mark would be the code's own text, which templates may hold. It is long
    // enough not to turn up by chance among the numbers of a snapshot.
    String mark = new StringBuilder("kwvxqz").reverse().toString();
    for (int i = 0; i < 3000; i++) {
      // Some words come once and some again and again, as the same instance.
      String word = mark + Words.of(random.nextInt(random.nextBoolean() ? 5 : 100_000));
      calls
          .get(random.nextInt(calls.size()))
          .accept(framework.logger("made"), random.nextBoolean() ? word.intern() : word);
    }
    framework.logger("other").info("Charged {} for {}", 1, 2);
    flush();

    assertThat(counted("made")).isEqualTo(3000);
    assertThat(rows("made"))
        .hasSizeBetween(8, calls.size())
        .allSatisfy(
            row -> assertThat(text(row, "template") + text(row, "logger")).doesNotContain(mark));
    assertThat(asText(CensusProbe.local().invoke("snapshot", "all"))).doesNotContain(mark);
    StringBuilder exported = new StringBuilder();
    for (ObjectName name : server.queryNames(new ObjectName("logcensus:type=Metrics,*"), null)) {
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
        exported.append(asText(server.getAttribute(name, attribute.getName())));
      }
    }
    assertThat(exported.toString()).contains("Unknown user <*>").doesNotContain(mark);
    await().until(() -> !announced.isEmpty());
    server.removeNotificationListener(census, listener);
    assertThat(announced).noneMatch(message -> message.contains(mark));
  }

  @Scenario
  void argumentsAndThrowablesAreNotRetained() {
    framework.configure(Setup.plain());
    List<WeakReference<Object>> given = logAndForget(framework.logger("retained"));
    // These take the place of the last ones in whatever the framework recycles.
    framework.logger("retained").error("Next {}", 1, new IOException());
    flush();
    System.gc();
    assertThat(given).allMatch(reference -> reference.get() == null);
    assertThat(counted("retained")).isEqualTo(16);
  }

  @Scenario
  void recycledEventsKeepTheirFirstValues() throws IOException {
    framework.configure(Setup.withRules(write("users.yaml", "distinct: { users: userId }")));
    Log log = framework.logger("recycled");
    for (int user = 0; user < 5000; user++) {
      framework.context("userId", "user" + user);
      log.warn("Known {}", user);
      framework.context("userId", null);
      log.info("Anonymous {}", user);
    }
    assertThat(lines("recycled")).containsExactly("WARN Known {}: 5000", "INFO Anonymous {}: 5000");
    List<JsonObject> rows = rows("recycled");
    assertThat(number(rows.get(0).getAsJsonObject("distinct"), "users")).isBetween(4500L, 5500L);
    assertThat(rows.get(1).getAsJsonObject("distinct").keySet()).isEmpty();
  }

  private static List<WeakReference<Object>> logAndForget(Log log) {
    List<WeakReference<Object>> given = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Object argument = new ArrayList<>(List.of(i));
      Throwable thrown = new IOException("lost " + i);
      log.error("Kept {}", argument, thrown);
      log.error("{}", argument);
      log.error("Built " + i, thrown);
      given.addAll(List.of(new WeakReference<>(argument), new WeakReference<>(thrown)));
    }
    return given;
  }

  /** Every attribute of every MBean, and the answer of every operation. */
  private static String everythingShown(String id) throws IOException, JMException {
    Map<String, Object> arguments =
        Map.of(
            "window", "all", "by", "weight", "limit", 10_000, "support", 0.0011, "logger",
            "private", "level", "ERROR", "id", id, "key", "userId");
    MBeanServerConnection server = CensusProbe.local().server();
    StringBuilder shown = new StringBuilder();
    for (ObjectName name : server.queryNames(new ObjectName("logcensus:*"), null)) {
      MBeanInfo info = server.getMBeanInfo(name);
      for (MBeanAttributeInfo attribute : info.getAttributes()) {
        shown.append(asText(server.getAttribute(name, attribute.getName())));
      }
      for (MBeanOperationInfo operation : info.getOperations()) {
        List<MBeanParameterInfo> parameters = List.of(operation.getSignature());
        Object[] values = parameters.stream().map(each -> arguments.get(each.getName())).toArray();
        String[] types = parameters.stream().map(each -> each.getType()).toArray(String[]::new);
        if (!Arrays.asList(values).contains(null)) {
          shown.append(asText(server.invoke(name, operation.getName(), values, types)));
        }
      }
    }
    return shown.toString();
  }

  private static String asText(Object value) throws IOException {
    if (!(value instanceof byte[] snapshot)) {
      return Arrays.deepToString(new Object[] {value});
    }
    // The deflated summary follows a header of 20 bytes and the parts, whose length is at 12.
    int at = 20 + ByteBuffer.wrap(snapshot).getInt(12);
    InputStream summary = new ByteArrayInputStream(snapshot, at, snapshot.length - at);
    String plain = new String(new InflaterInputStream(summary).readAllBytes(), ISO_8859_1);
    assertThat(plain).contains("Charged {} for {}");
    return new String(snapshot, 0, at, ISO_8859_1) + plain;
  }
}

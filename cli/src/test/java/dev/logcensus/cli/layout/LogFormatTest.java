package dev.logcensus.cli.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.cli.envelope.LogFormat;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.time.Timestamp;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes known events in many layouts, and expects to read the same events back. */
class LogFormatTest {
  private static final List<String> MESSAGES =
      List.of(
          "Cart 17 was saved",
          "Retry in 5 s: the peer is busy",
          "Error while reading /etc/shop.conf",
          "cache miss for key user:9",
          "[Consumer clientId=a] Joined the group",
          "Slow query - took 9 ms",
          "Started at 2027-01-01 10:00:00",
          "3 rows changed (of 7)",
          "Zahlung für Müller fehlgeschlagen",
          "onResume called",
          "Disk usage: 93%",
          "Nothing to do");
  private static final List<String> CLASSES =
      List.of("com.shop.Cart", "o.a.c.http11.Http11Processor", "com.shop.Pay$Job");
  private static final List<String> NAMES = List.of("cart", "Billing", "web_door");
  private static final List<String> THREADS =
      List.of("main", "http-nio-8080-exec-3", "Signal Handler", "pool-1-thread-12");
  private static final Pattern SLOT = Pattern.compile("«(.)(?: ([^»]+))?»");
  private static final OffsetDateTime START = OffsetDateTime.parse("2027-03-14T13:05:09Z");

  private record Written(
      String line,
      String message,
      Level level,
      @Nullable String logger,
      @Nullable OffsetDateTime time) {}

  static Stream<String> layouts() throws IOException {
    try (InputStream in = requireNonNull(LogFormatTest.class.getResourceAsStream("layouts.txt"))) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(line -> !line.startsWith("#"));
    }
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void readsBackWhatWasWritten(String row) {
    check(write(row.substring(24), 90), UnaryOperator.identity(), null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app.log:%2$s",
        "logs/app-2027-03-14.log.1:%d:%s",
        "%d:%s",
        "[pod/shop-7d9/app] %2$s",
        "shop-1  | %2$s",
        "2027-03-14T13:05:09.123456789Z %2$s",
        "2027-03-14T13:05:09.123456789Z stdout F %2$s",
        "{\"log\":\"%2$s\\n\",\"stream\":\"stdout\",\"time\":\"2027-03-14T13:05:09.123456789Z\"}"
      })
  void looksBehindPrefixes(String prefixed) {
    int[] number = {0};
    for (String layout :
        List.of(
            "«T yyyy-MM-dd HH:mm:ss» «L» [«H»] «C» - «M»",
            "«T yyyy/MM/dd HH:mm:ss» «L» «P» - «M»")) {
      check(write(layout, 40), line -> prefixed.formatted(number[0] += 3, line), null);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          %d{dd~MM~yyyy HH'h'mm:ss} <%t> %-5level#%logger{36}#%msg%n ¦ «T dd~MM~yyyy HH'h'mm:ss» <«H»> «L» #«P»#«M»
          %p %m at %d{ISO8601} by %c{1}%n                 ¦ «L» «M» at «T yyyy-MM-dd'T'HH:mm:ss,SSS» by «P»
          %clr(%d){faint} %highlight(%5p) ${PID:- } \\(%X{id}\\) %cyan(%-40.40c) : %m%n%wEx ¦ «T yyyy-MM-dd HH:mm:ss,SSS»  «L» «N» («X») «C»  : «M»
          %style{%d{HH:mm:ss}}{dim} %highlight{%p}{INFO=green} %t %r %X %c %m%n ¦ «T HH:mm:ss» «L» main «N» {} «P» «M»
          """)
  void followsAGivenPattern(String pattern, String layout) {
    check(write(layout, 40), UnaryOperator.identity(), new LayoutPattern(pattern));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "%d %p|no %m",
        "%d{yyyy %m|never closed",
        "%d{Q} %m|letter Q",
        "% %m|begins no conversion"
      })
  void namesTheFaultOfAPattern(String pattern, String cause) {
    assertThatThrownBy(() -> new LayoutPattern(pattern)).hasMessageContaining(cause);
  }

  @Test
  void readsSeveralLayoutsInOneLog() {
    List<Written> mixed = new ArrayList<>(write("«T yyyy-MM-dd HH:mm:ss» «L» «C» - «M»", 90));
    mixed.addAll(write("«T dd-MMM-yyyy HH:mm:ss.SSS» «L» [«H»] «C».start «M»", 12));
    mixed.addAll(write("{\"time\":\"«T yyyy-MM-dd'T'HH:mm:ssX»\",\"msg\":\"«M»\"}", 12));
    check(mixed, UnaryOperator.identity(), null);
  }

  @Test
  void theWordsOfOneFrequentMessageAreNoHeader() {
    for (String message :
        List.of("Payment declined: card 7", "Sent error to 10.0.0.1 - will retry")) {
      for (String header : List.of("2027-03-14 13:05:09 WARN ", "2027-03-14 13:05:09 ")) {
        String line = header + message;
        LogFormat format =
            LogFormat.detect(Collections.nCopies(100, line), null, null, ZoneOffset.UTC);
        assertThat(requireNonNull(format.read(line).fields()).message).isEqualTo(message);
      }
    }
  }

  private static void check(
      List<Written> events, UnaryOperator<String> wrap, @Nullable LayoutPattern pattern) {
    List<String> lines = events.stream().map(Written::line).map(wrap).toList();
    LogFormat format = LogFormat.detect(lines, null, pattern, ZoneOffset.UTC);
    for (int i = 0; i < lines.size(); i++) {
      Written event = events.get(i);
      LineFields read = format.read(lines.get(i)).fields();
      String context = lines.get(i) + " as " + format.describe();
      assertThat(read).as(context).isNotNull();
      assertThat(Arrays.asList(read.message, read.level, read.logger))
          .as(context)
          .containsExactly(event.message, event.level, event.logger);
      if (event.time != null) {
        long time = requireNonNull(read.time, context).read();
        OffsetDateTime expected =
            switch (Timestamp.kindOf(time)) {
              case NO_DATE -> event.time.with(LocalDate.EPOCH);
              case NO_YEAR -> event.time.withYear(2000);
              default -> event.time;
            };
        assertThat(Timestamp.millisOf(time) / 1000).as(context).isEqualTo(expected.toEpochSecond());
      }
    }
  }

  private static List<Written> write(String layout, int count) {
    SplittableRandom random = new SplittableRandom(count);
    List<Written> events = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String message = MESSAGES.get(i % MESSAGES.size());
      Level level =
          layout.matches(".*«[Ll1]».*")
              ? List.of(Level.INFO, Level.ERROR).get(random.nextInt(2))
              : Level.INFO;
      String logger =
          layout.contains("«C»")
              ? pick(CLASSES, random)
              : layout.contains("«P»") ? pick(NAMES, random) : null;
      OffsetDateTime time = START.plusSeconds(i * 37L);
      Function<MatchResult, String> filling =
          slot ->
              switch (slot.group(1)) {
                case "T" ->
                    slot.group(2).equals("epoch")
                        ? "" + time.toEpochSecond()
                        : DateTimeFormatter.ofPattern(slot.group(2), Locale.US).format(time);
                case "M" -> message;
                case "L" -> level.name();
                case "l" -> level.name().toLowerCase(Locale.ROOT);
                case "1" -> level.name().substring(0, 1);
                case "H" -> pick(THREADS, random);
                case "N" -> "" + random.nextInt(1, 3000);
                case "X" -> Long.toHexString(random.nextLong());
                default -> String.valueOf(logger);
              };
      String line =
          SLOT.matcher(layout).replaceAll(slot -> Matcher.quoteReplacement(filling.apply(slot)));
      events.add(
          new Written(
              line.replace('␛', '\u001B').replace('→', '\t'),
              message,
              level,
              logger,
              layout.contains("«T") ? time : null));
    }
    return events;
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}

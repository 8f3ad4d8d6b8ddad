package dev.logcensus.internal.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.logcensus.internal.statement.Level;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Assertions;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * A source file of the class {@code shop.Shop}, whose comments say what each statement must get.
 */
final class Fixture {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  private static final Pattern EXPECTATION = Pattern.compile("// ((?:code|literal) .*|text)$");

  /** Values are made of these, so that they look like placeholders and like other statements. */
  private static final List<String> PIECES =
      List.of(" ", " ", "{0}", "%s", "<*>", " from ", "Saving ", "Shop is open", "\n", "'", "é");

  /** One event, as its format and as its finished text. */
  record Event(Message format, Message finished) {}

  final Path source;
  final Path classes;

  Fixture(Path folder, String resource) throws IOException {
    source = Files.writeString(folder.resolve(resource.replace(".txt", "")), read(resource));
    classes = folder.resolve("classes");
    Files.writeString(
        Files.createDirectories(classes.resolve("shop")).resolve("LocalStrings.properties"),
        read("LocalStrings.properties"));
  }

  static Fixture java(Path folder, String concatenation) throws IOException {
    Fixture fixture = new Fixture(folder, "Shop.java.txt");
    String[] arguments = {
      "-proc:none",
      "-XDstringConcat=" + concatenation,
      "-cp",
      CLASS_PATH,
      "-d",
      fixture.classes.toString(),
      fixture.source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return fixture;
  }

  ClassSource classSource() {
    return name ->
        Files.exists(classes.resolve(name)) ? Files.newInputStream(classes.resolve(name)) : null;
  }

  /** Checks the template and the line of every event, with made-up values in all of them. */
  void assertEveryStatementIsFound() throws Exception {
    Map<Integer, String> expected = new TreeMap<>();
    List<String> lines = Files.readAllLines(source);
    for (int i = 0; i < lines.size(); i++) {
      Matcher comment = EXPECTATION.matcher(lines.get(i));
      if (comment.find()) {
        expected.put(i + 1, comment.group(1).replace("\\n", "\n"));
      }
    }
    TemplateFinder finder = new TemplateFinder(Assertions::fail);
    List<String> found = new ArrayList<>();
    for (Event event : run(new Random(14), 40)) {
      for (Message message : List.of(event.format(), event.finished())) {
        Finding finding = finder.find(classSource(), message);
        String template = finding.template().equals("<*>") ? "" : " " + finding.template();
        found.add(finding.source().line() + "=" + finding.origin().label() + template);
      }
    }
    assertThat(found.stream().distinct())
        .containsExactlyInAnyOrderElementsOf(
            expected.entrySet().stream().map(Object::toString).toList());
  }

  /** Runs every statement so many times, through Logback. */
  @SuppressWarnings("unchecked")
  List<Event> run(Random random, int rounds) throws Exception {
    List<Event> events = new ArrayList<>();
    Logger logger = (Logger) LoggerFactory.getLogger("shop");
    logger.setLevel(ch.qos.logback.classic.Level.TRACE);
    logger.setAdditive(false);
    var appender =
        new AppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            events.add(eventOf(event));
          }
        };
    appender.start();
    logger.addAppender(appender);
    var bridged = java.util.logging.Logger.getLogger("shop");
    var bridge = new SLF4JBridgeHandler();
    bridged.setUseParentHandlers(false);
    bridged.addHandler(bridge);
    try (var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      var shop =
          (BiConsumer<String, String>) loader.loadClass("shop.Shop").getConstructor().newInstance();
      for (int i = 0; i < rounds; i++) {
        shop.accept(madeUp(random), madeUp(random));
      }
    } finally {
      logger.detachAppender(appender);
      bridged.removeHandler(bridge);
    }
    return events;
  }

  private static Event eventOf(ILoggingEvent event) {
    List<StackTraceElement> stack =
        Arrays.stream(new Throwable().getStackTrace()).limit(32).toList();
    Level level = Level.parse(event.getLevel().toString()).orElseThrow();
    String text = event.getFormattedMessage();
    String format = Placeholders.hasWords(event.getMessage()) ? event.getMessage() : text;
    return new Event(
        new Message(event.getLoggerName(), level, format, stack),
        new Message(event.getLoggerName(), level, text, stack));
  }

  private static String madeUp(Random random) {
    StringBuilder value = new StringBuilder("Q");
    for (int i = random.nextInt(4); i >= 0; i--) {
      value.append(random.nextBoolean() ? PIECES.get(random.nextInt(PIECES.size())) : "");
      value.append(Integer.toString(random.nextInt(1 << 24), 36));
    }
    return value.toString();
  }

  private static String read(String resource) throws IOException {
    try (InputStream in = Fixture.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}

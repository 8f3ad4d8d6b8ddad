package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.logcensus.internal.code.Fixture.Event;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.testkit.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplateFinderTest {
  @TempDir static Path folder;
  private static Fixture shop;
  private static List<Event> events;

  private final TemplateFinder finder = new TemplateFinder(Assertions::fail);

  @BeforeAll
  static void compile() throws Exception {
    shop = Fixture.java(folder, "indyWithConstants");
    events = shop.run(new Random(1), 12);
  }

  @Test
  void everyStatementGetsItsTemplateAndLineWhateverTheValues() throws Exception {
    shop.assertEveryStatementIsFound();
  }

  @Test
  void concatenationWithBuildersGivesTheSameTemplates(@TempDir Path other) throws Exception {
    Fixture.java(other, "inline").assertEveryStatementIsFound();
  }

  @Test
  void theMatcherAgreesWithTheStackInAnyOrderAndAsksAboutNoMessageTwice() {
    for (int seed = 0; seed < 5; seed++) {
      List<Message> messages = new ArrayList<>(events.stream().map(Event::finished).toList());
      Collections.shuffle(messages, new Random(seed));
      TemplateMatcher[] matchers = new TemplateMatcher[Level.ALL.size()];
      Arrays.fill(matchers, TemplateMatcher.EMPTY);
      Set<String> asked = new HashSet<>();
      for (Message message : messages) {
        int level = message.level().ordinal();
        Finding found = finder.find(shop.classSource(), message);
        Finding matched = matchers[level].match(message.text(), false);
        if (matched == null) {
          assertThat(asked.add(level + message.text())).as(message.text()).isTrue();
          matchers[level] =
              finder.extend(matchers[level], shop.classSource(), message, found, false);
        } else {
          assertThat(matched.template()).as(message.text()).isEqualTo(found.template());
        }
      }
      assertThat(asked).hasSizeLessThan(messages.size() / 2);
    }
  }

  @Test
  void aGeneralTemplateDoesNotTakeTheTextOfAStatementNotYetSeen() {
    TemplateMatcher matcher = learn(TemplateMatcher.EMPTY, first("Failed \\d+"));

    assertThat(matcher.match("Failed 99", false).template()).isEqualTo("Failed <*>");
    assertThat(matcher.match("Failed to send a to b", false)).isNull();
    assertThat(matcher.closest("Failed to send a to b", false).template())
        .isEqualTo("Failed to send <*> to <*>");

    matcher = learn(matcher, first("Failed to send.*"));
    assertThat(matcher.match(first("Failed to send.*").text(), false).template())
        .isEqualTo("Failed to send <*> to <*>");
    assertThat(learn(matcher, first("Failed to send.*"))).isSameAs(matcher);
  }

  @Test
  void aStatementWithALookalikeIsStillReadToItsEnd() {
    TemplateMatcher matcher = learn(TemplateMatcher.EMPTY, first("Replaying .* as version \\d+"));

    assertThat(matcher.match("Replaying the commit of the offset 1 as version 2", false).template())
        .isEqualTo("Replaying the commit of the offset <*> as version <*>");
    assertThat(matcher.match("Replaying the commit of the offset 1 as deleted by 2", false))
        .isNull();
  }

  @Test
  void aFloodWithoutWordsMatchesAndARareStatementAmongItDoesNot() {
    Message exception =
        events.stream()
            .map(Event::finished)
            .filter(m -> m.level() == Level.ERROR && m.text().startsWith("Unknown user"))
            .findFirst()
            .orElseThrow();
    TemplateMatcher matcher = learn(TemplateMatcher.EMPTY, exception);

    assertThat(matcher.match(exception.text() + " again", false).origin()).isEqualTo(Origin.TEXT);
    assertThat(matcher.match("Gave up: for good", false)).isNull();
    assertThat(matcher.match("Something else", false)).isNull();
  }

  @Test
  void aValueOfEverNewWordsSoonNeedsNoMoreStacks() {
    TemplateMatcher matcher = TemplateMatcher.EMPTY;
    Random random = new Random(3);
    int stacks = 0;
    for (int i = 0; i < 10_000; i++) {
      String text = "user " + Words.of(random.nextInt(5)) + " " + Words.of(random.nextInt(99_999));
      if (matcher.match(text, false) == null) {
        stacks++;
        matcher = learn(matcher, new Message("audit", Level.INFO, text, List.of()));
      }
    }

    assertThat(stacks).isLessThan(50);
    assertThat(matcher.match("Something else", false)).isNull();
  }

  @Test
  void withoutAStackTheLoggersClassesAreSearched() {
    assertThat(byName("shop.Shop", "Unknown user Ann Lee from home"))
        .hasToString(finder.find(shop.classSource(), first("Unknown user.*")).toString());
    assertThat(byName("shop.Shop", "Superclass logs x").source().className())
        .isEqualTo("shop.Base");
    assertThat(byName("shop.Shop", "Nested call by x").source().className())
        .isEqualTo("shop.Shop$1");
    assertThat(byName("shop.Shop", "[client 7] Joined group a").template())
        .isEqualTo("Joined group {}");
    assertThat(byName("shop.Shop", "Order of Ann").origin()).isEqualTo(Origin.TEXT);
    assertThat(byName("audit", "Unknown user Ann from home").origin()).isEqualTo(Origin.TEXT);
  }

  @Test
  void anIndexFindsAStatementWhateverItsLoggerInAJarWithinAJar(@TempDir Path lib)
      throws IOException {
    ToolProvider jar = ToolProvider.findFirst("jar").orElseThrow();
    jar.run(System.out, System.err, "cf", lib + "/shop.jar", "-C", shop.classes.toString(), ".");
    jar.run(System.out, System.err, "cf", lib + "/fat.jar", "-C", lib.toString(), "shop.jar");

    try (var index = new ClassPathIndex(List.of(lib.resolve("fat.jar")))) {
      assertThat(
              finder
                  .search(
                      index,
                      new Message("audit", Level.INFO, "Unknown user Ann from home", List.of()))
                  .template())
          .isEqualTo("Unknown user <*> from <*>");
    }
    assertThatIOException()
        .isThrownBy(() -> new ClassPathIndex(List.of(shop.source)))
        .withMessageContaining("neither a folder nor a readable jar");
  }

  @Test
  void onlyAStringThatTheCodeHoldsIsAConstant() {
    List<StackTraceElement> stack = first("Shop is open").stack();

    assertThat(holds("Shop is open", stack)).isTrue();
    assertThat(holds("Shop is open", List.of())).isTrue();
    assertThat(holds("Shop is", stack)).isFalse();
    assertThat(holds("hunter2", stack)).isFalse();
  }

  @Test
  void aClassFromAFutureJavaIsRead() {
    ClassSource future =
        name -> {
          byte[] bytes = Files.readAllBytes(shop.classes.resolve(name));
          bytes[7] = 120;
          return new ByteArrayInputStream(bytes);
        };

    assertThat(finder.find(future, first("Saving .*")).template()).isEqualTo("Saving <*>");
  }

  @Test
  void aMissingClassGivesTextWithItsSource() {
    Message message = first("Saving .*");
    Finding found = new TemplateFinder(Assertions::fail).find(name -> null, message);

    assertThat(found.origin()).isEqualTo(Origin.TEXT);
    assertThat(found.source()).isEqualTo(finder.find(shop.classSource(), message).source());
  }

  @Test
  void damagedClassesNeverThrowOrLetAValueThrough() throws IOException {
    byte[] intact = Files.readAllBytes(shop.classes.resolve("shop/Shop.class"));
    Random random = new Random(2);
    Message saving = first("Saving .*");
    Message message =
        new Message(saving.logger(), saving.level(), "Saving hunter2", saving.stack());
    int stillFound = 0;
    for (int i = 0; i < 300; i++) {
      byte[] damaged = intact.clone();
      for (int bytes = 1 + random.nextInt(6); bytes > 0; bytes--) {
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      }
      ClassSource source =
          name -> name.equals("shop/Shop.class") ? new ByteArrayInputStream(damaged) : null;
      TemplateFinder fresh = new TemplateFinder(Assertions::fail);
      Finding found = fresh.find(source, message);
      assertThat(
              fresh
                  .extend(TemplateMatcher.EMPTY, source, message, found, false)
                  .closest(message.text(), false)
                  .template())
          .doesNotContain("hunter2");
      stillFound += found.origin() == Origin.CODE ? 1 : 0;
    }
    assertThat(stillFound).isBetween(1, 299);
  }

  @Test
  void sourcesWithDifferentIdsDoNotShareTheCache() {
    ClassSource empty =
        new ClassSource() {
          @Override
          public InputStream open(String name) {
            return null;
          }

          @Override
          public long id() {
            return 1;
          }
        };

    assertThat(finder.find(empty, first("Saving .*")).origin()).isEqualTo(Origin.TEXT);
    assertThat(finder.find(shop.classSource(), first("Saving .*")).origin()).isEqualTo(Origin.CODE);
  }

  @Test
  void everNewLoggerNamesAreNotAllLookedUp() {
    Set<String> asked = new HashSet<>();
    ClassSource remembering =
        name -> {
          asked.add(name);
          return shop.classSource().open(name);
        };
    Message saving = first("Saving .*");
    for (int job = 0; job < 1000; job++) {
      Message ofJob = new Message("shop.Shop.job" + job, saving.level(), saving.text(), List.of());
      assertThat(finder.find(remembering, ofJob).origin()).isEqualTo(Origin.CODE);
    }
    assertThat(asked).hasSizeLessThan(100);

    for (int tenant = 0; tenant < 50_000; tenant++) {
      finder.find(remembering, new Message("t" + tenant + ".Db", Level.INFO, "x", List.of()));
    }
    assertThat(asked).hasSizeLessThan(10_000);
    assertThat(finder.find(remembering, saving).origin()).isEqualTo(Origin.CODE);
  }

  @Test
  void aFinderWithNoCacheGivesTheSameAnswers() {
    TemplateFinder forgetful = new TemplateFinder(0);
    for (Event event : events.subList(0, events.size() / 12)) {
      assertThat(forgetful.find(shop.classSource(), event.finished()))
          .hasToString(finder.find(shop.classSource(), event.finished()).toString());
    }
  }

  private boolean holds(String text, List<StackTraceElement> stack) {
    return finder.holdsConstant(
        shop.classSource(), new Message("shop.Shop", Level.INFO, text, stack));
  }

  private Finding byName(String logger, String text) {
    return finder.find(shop.classSource(), new Message(logger, Level.INFO, text, List.of()));
  }

  private TemplateMatcher learn(TemplateMatcher matcher, Message message) {
    return finder.extend(
        matcher, shop.classSource(), message, finder.find(shop.classSource(), message), false);
  }

  private static Message first(String regex) {
    return events.stream()
        .map(Event::finished)
        .filter(m -> m.text().matches("(?s)" + regex))
        .findFirst()
        .orElseThrow();
  }
}

package dev.logcensus.internal.destination;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Outputs;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rule by which a statement's bytes count once, whatever destinations write them and when. */
class DestinationsTest {
  private static final Event EVENT = new Event("Got {}", null, Map.of());

  private final TestCensus census = new TestCensus();
  private final Capture capture = census.engine.capture();
  private final Destination console = capture.destinations().named("CONSOLE");
  private final Destination file = capture.destinations().named("FILE");

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void aRowHasTheLargestTotalHoweverLateTheWritesCome(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int consoleBytes = random.nextInt(20, 120);
    int fileBytes = random.nextInt(20, 120);
    long logged = 0;
    int waiting = 0;
    for (int second = 0; second < 100; second++) {
      int events = random.nextInt(400);
      log(EVENT, console, consoleBytes, events);
      logged += events;
      waiting += events;
      int written = second == 99 ? waiting : random.nextInt(waiting + 1);
      write(EVENT, file, fileBytes, written);
      waiting -= written;
      census.pass(1000);
    }

    assertThat(counted().events()).isEqualTo(logged);
    assertThat(counted().bytes()).isEqualTo(logged * Math.max(consoleBytes, fileBytes));
    assertThat(outputs().total().bytesByDestination())
        .isEqualTo(Map.of("CONSOLE", logged * consoleBytes, "FILE", logged * fileBytes));
    assertThat(outputs().total().missed()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {6000, 12_000})
  void manyStatementsDoNotCountBothDestinations(int statements) {
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < statements; i++) {
      events.add(new Event(("Got {} of " + TestCensus.word(i)).intern(), null, Map.of()));
    }
    for (int round = 0; round < 3; round++) {
      for (Event event : events) {
        log(event, console, 50, 1);
        census.engine.work();
      }
      census.pass(1000);
      events.forEach(event -> write(event, file, 80, 1));
      census.pass(1000);
    }

    assertThat(all().totals().sum().bytes()).isEqualTo(3L * 80 * statements);
  }

  @Test
  void aLaggingDestinationAddsNothingWhileTheLeaderStalls() {
    for (int second = 0; second < 10; second++) {
      log(EVENT, file, 80, 100);
      write(EVENT, console, 80, 50);
      census.pass(1000);
    }
    for (int second = 0; second < 3; second++) {
      capture.count("a", INFO, EVENT.message(), Writes.create(), EVENT, TestCensus.DETAILS);
      write(EVENT, console, 80, 100);
      census.pass(1000);
    }
    write(EVENT, file, 80, 3);
    write(EVENT, console, 80, 203);

    assertThat(counted()).isEqualTo(new Figures(1003, 80 * 1003, 1003));
  }

  @Test
  void aChosenDestinationThatHasGoneGivesWayToTheLargest(@TempDir Path folder) {
    census.rules(folder, "bytesFrom: CONSOLE");
    capture.destinations().list(this, Set.of(console));
    capture.destinations().list(this, Set.of(file));
    log(EVENT, file, 80, 100);

    assertThat(counted().bytes()).isEqualTo(8000);
    assertThat(capture.destinations().problem()).contains("'CONSOLE'", "Name one of: FILE.");
  }

  @Test
  void aDestinationThatTakesOverNeedNotCatchUpWithTheOldOne() {
    log(EVENT, console, 500, 1000);
    census.pass(1000);
    log(EVENT, file, 10, 1000);

    assertThat(counted()).isEqualTo(new Figures(2000, 510_000, 2000));
  }

  @Test
  void theRulesMayChooseASmallerDestination(@TempDir Path folder) {
    census.rules(folder, "bytesFrom: CONSOLE");
    log(EVENT, console, 50, 100);
    write(EVENT, file, 80, 100);

    assertThat(counted().bytes()).isEqualTo(5000);
    assertThat(outputs().total().bytesByDestination()).containsEntry("FILE", 8000L);
  }

  @Test
  void eventsThatNoDestinationWroteAreMissed() {
    for (int i = 0; i < 500; i++) {
      capture.count("a", INFO, EVENT.message(), Writes.create(), EVENT, TestCensus.DETAILS);
    }
    write(EVENT, file, 80, 220);

    assertThat(counted()).isEqualTo(new Figures(500, 220 * 80, 500));
    assertThat(outputs().total().missed()).isEqualTo(280);
  }

  @Test
  void stackTracesCountOnceToo() {
    long[] writes = Writes.create();
    Writes.add(writes, console, 900, 850);
    Writes.add(writes, file, 1100, 1000);
    capture.count("a", INFO, EVENT.message(), writes, EVENT, TestCensus.DETAILS);

    assertThat(counted().bytes()).isEqualTo(1100);
    assertThat(outputs().total().traceBytes()).isEqualTo(1000);
  }

  @Test
  void aWriteMayOvertakeTheFirstEventOfItsStatement() {
    String text = String.join(" ", "Sold", "7");
    write(new Event(text, null, Map.of()), file, 80, 1);
    census.engine.work();
    census.log("a", INFO, "Sold " + (text.length() + 1));

    assertThat(counted()).isEqualTo(new Figures(1, 80, 1));
  }

  @Test
  void bytesOfEventsThatTheCensusDoesNotCountMakeNoRow() {
    write(EVENT, file, 10, 1000);

    assertThat(census.rows()).isEmpty();
  }

  @Test
  void destinationsBeyondTheMostShareOneName() {
    for (int i = 0; i < 200; i++) {
      write(EVENT, capture.destinations().named("tenant-" + i), 1, 1);
    }
    log(EVENT, console, 1, 1);

    Map<String, Long> bytes = outputs().total().bytesByDestination();
    assertThat(bytes).hasSizeLessThanOrEqualTo(Output.MOST_DESTINATIONS).containsKey("(other)");
    assertThat(bytes.values().stream().mapToLong(it -> it).sum()).isEqualTo(201);
  }

  private void log(Event event, Destination destination, int bytes, int times) {
    for (int i = 0; i < times; i++) {
      capture.count(
          "a", INFO, event.message(), Writes.of(destination, bytes), event, TestCensus.DETAILS);
    }
  }

  private void write(Event event, Destination destination, int bytes, int times) {
    for (int i = 0; i < times; i++) {
      capture.countWrites("a", INFO, Writes.of(destination, bytes), event, TestCensus.DETAILS);
    }
  }

  private Figures counted() {
    return census.rows().get(0).counted();
  }

  private Summary all() {
    return census.engine.read(Window.ALL).summary();
  }

  private Outputs outputs() {
    return all().outputs();
  }
}

package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page of two log files, of which the newer has an outage in its middle. */
class LogPageIT {
  private static final String LONG_NAME =
      "com.shop.AbstractTransactionalWarehouseReservationConsistencyVerificationException";

  @TempDir static Path folder;
  @AutoClose private static Chromium browser;
  private static String page;

  @BeforeAll
  static void writePage() throws IOException {
    StringBuilder older = new StringBuilder();
    StringBuilder newer = new StringBuilder();
    for (int second = 0; second <= 3600; second += 2) {
      older
          .append(line(second, "INFO", "Served order " + second))
          .append(line(second, "INFO", "Warmed the cache"));
      String order = second >= 2800 && second < 3000 ? "7".repeat(3000) : "" + second;
      newer.append(line(second, "INFO", "Served order " + order));
      if (second % 200 == 0) {
        older.append(failure(second, "pack"));
        newer.append(failure(second, List.of("pack", "weigh", "label").get(second % 3)));
        newer.append(line(second, "DEBUG", "Catalogue " + "0123456789".repeat(4000)));
      }
      if (second >= 1700 && second < 1900) {
        newer.append(line(second, "WARN", "Bank timed out").repeat(5));
      }
    }
    newer
        .append(line(3600, "ERROR", "Failed to connect to Redis"))
        .append(line(3600, "ERROR", "Failed to connect to Postgres"))
        .append(line(3600, "WARN", "logcensus limit: suppressed 4,000 events of 0653f405"));
    page =
        page(
            "two",
            Files.writeString(folder.resolve("old.log"), older),
            Files.writeString(folder.resolve("new.log"), newer));
    browser = new Chromium(folder);
  }

  @Test
  void aStepOfTheChartNamesItsStatements() {
    browser.open(page + "#measure=events", 390, "UTC");

    browser.tap(".chart", 0.5);
    assertThat(browser.texts("#step li code")).startsWith("Bank timed out", "Served order <*>");
    browser.tap(".chart", 0.3);
    assertThat(browser.texts("#step li code"))
        .startsWith("Served order <*>")
        .doesNotContain("Bank timed out");

    browser.open(page + "#measure=bytes", 390, "UTC");
    browser.tap(".chart", 2900 / 3660.0);
    assertThat(browser.texts("#step li").get(0))
        .as("30 lines of 3 kB")
        .contains("Served order")
        .containsPattern("9\\d(\\.\\d)? kB");
  }

  @Test
  void theChangesAreThoseOfTheNewerLog() {
    browser.open(page, 1280, "UTC");

    assertThat(browser.texts("h1")).singleElement().asString().contains("new.log");
    assertThat(browser.texts("#changes-newDetail .row button code"))
        .containsExactly("Shipping failed");
    assertThat(browser.texts("#changes-newDetail .source"))
        .filteredOn(text -> text.startsWith("Cause"))
        .hasSize(2);
    assertThat(browser.texts("#changes-new .row button code"))
        .doesNotContain("Shipping failed")
        .noneMatch(text -> text.contains("logcensus") || text.equals("<*>"));
    assertThat(browser.texts("#statements .tag")).filteredOn("word hidden"::equals).hasSize(2);
  }

  @Test
  void aSearchOrALinkFindsAStatementThatIsGone() {
    browser.open(page, 1280, "UTC");
    String id = browser.texts("#changes-gone .id").get(0);
    browser.click("#search");
    browser.type("warmed");
    assertThat(browser.texts("#unknown > p"))
        .containsExactly("Warmed the cache is gone: only the older input logged it.");

    browser.open(page + "#statement=" + id, 1280, "UTC");
    assertThat(browser.texts("#unknown .details")).singleElement().asString().contains(id);
  }

  @ParameterizedTest
  @ValueSource(ints = {320, 910, 1024, 1280})
  void theDearestRowIsFirstAndItsCostIsInViewAtAnyWidth(int width) {
    browser.open(page, width, "UTC");

    assertThat(browser.texts("#statements .row button code"))
        .first()
        .asString()
        .startsWith("Catalogue");
    assertThat(browser.texts("#statements th")).anyMatch(title -> title.startsWith("Cost"));
    assertThat(browser.texts("#statements .row:first-child .number"))
        .as("its share of the cost")
        .first()
        .asString()
        .matches("[6-9]\\d\\.\\d%");
    assertThat(
            browser
                .evaluate(
                    "Math.max(document.documentElement.scrollWidth, document.querySelector('#statements th:last-child').getBoundingClientRect().right)")
                .getAsInt())
        .isLessThanOrEqualTo(width);
  }

  @Test
  void jumpLinksTakeTheKeyboardAlongAndSortButtonsFitAFinger() {
    browser.open(page, 390, "UTC");
    browser.pressEnterOn("#findings button.link");
    assertThat(
            browser
                .evaluate(
                    "new Promise(done => setTimeout(() => done(document.activeElement.tagName), 20))")
                .getAsString())
        .isEqualTo("SECTION");
    assertThat(
            browser
                .evaluate(
                    "Math.min(...[...document.querySelectorAll('thead button')].filter(it => it.checkVisibility()).map(it => it.offsetHeight))")
                .getAsInt())
        .isGreaterThanOrEqualTo(32);
  }

  @Test
  void aShortPeriodHasSecondsAndALogWithoutTimesHasCosts() throws IOException {
    Path brief =
        Files.writeString(
            folder.resolve("brief.log"), line(7, "INFO", "Began") + line(19, "INFO", "Ended"));
    browser.open(page("brief", brief), 1280, "UTC");
    assertThat(browser.texts("#period").get(0)).contains("10:00:07", "10:00:19");

    Path undated =
        Files.writeString(
            folder.resolve("undated.log"), "[main] INFO com.shop.Cart - Began\n".repeat(50));
    browser.open(page("undated", undated), 1280, "UTC");
    assertThat(browser.texts("#statements th")).anyMatch(title -> title.startsWith("Cost"));
  }

  private static String failure(int second, String method) {
    return line(second, "ERROR", "Shipping failed")
        + "%s\n\tat com.shop.Ship.%s(Ship.java:7)\n".formatted(LONG_NAME, method);
  }

  private static String line(int second, String level, String message) {
    return "2027-03-14T%02d:%02d:%02d.000Z [main] %s com.shop.Cart - %s\n"
        .formatted(10 + second / 3600, second / 60 % 60, second % 60, level, message);
  }

  private static String page(String name, Object... inputs) {
    return PageIT.page(folder.resolve(name + ".html"), inputs);
  }
}

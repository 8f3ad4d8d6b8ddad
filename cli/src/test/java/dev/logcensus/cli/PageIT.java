package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The report's page as readers use it: by link, finger and keyboard, and in their own zone. */
class PageIT {
  private static final String ROWS = "#statements .row button code";
  private static final String FLOOD = ShopWeek.FLOOD.template();

  @TempDir static Path folder;
  @AutoClose private static Chromium browser;
  private static String deploy;
  private static String week;

  @BeforeAll
  static void writePages() throws IOException {
    Path snapshots = folder.resolve("snapshots");
    ShopWeek.write(snapshots);
    deploy = page("deploy", snapshots.resolve("before"), snapshots.resolve("after"));
    week = page("week", snapshots, "--limit=1", "--by=weight");
    browser = new Chromium(folder);
  }

  @Test
  void aStatementShowsItsSourceCauseLimitAndSaving() {
    browser.open(deploy + "#statement=" + ShopWeek.FLOOD.hexId().substring(0, 8), 1280, "UTC");

    assertThat(browser.texts(".details .sources code"))
        .containsExactly("com.shop.pay.Gateway.handle(Gateway.java:42)");
    assertThat(browser.texts(".details .causes li"))
        .containsExactly(
            "java.net.ConnectException at com.shop.pay.BankClient.open(BankClient.java:17)1,312,000");
    // Four hours of 164,000 events of 600 bytes were written, and four suppressed, in one day.
    assertThat(browser.texts(".details dd"))
        .contains("656,000 events suppressed, about 394 MB saved", "656,000 ERROR events of 600 B");
    assertThat(browser.texts("#saved dd")).containsExactly("394 MB", "656,000 events suppressed");
    assertThat(browser.texts("#open-" + ShopWeek.FLOOD.hexId() + " .tag"))
        .containsExactly("new", "limited", "surge");
  }

  @Test
  void theAddressOfAnOpenStatementLeadsToItEvenFarDownTheTable() {
    browser.open(deploy + "#measure=weight", 1280, "UTC");
    browser.click("#more");
    browser.click("#open-" + ShopWeek.BULKY.hexId());
    String sent = browser.evaluate("location.href").getAsString();
    assertThat(browser.evaluate("document.querySelector('.permalink').href").getAsString())
        .isEqualTo(sent.replace("&measure=weight", ""));

    browser.open(sent, 1280, "UTC");

    assertThat(browser.texts(ROWS)).hasSize(16).endsWith(ShopWeek.BULKY.template());
    assertThat(browser.texts(".details dd code")).containsExactly(ShopWeek.BULKY.hexId());
    assertThat(browser.evaluate("document.activeElement.getBoundingClientRect().top").getAsInt())
        .isBetween(0, 850);
    browser.open(deploy + "#statement=<b>&level=x&measure=]&sort=y", 1280, "UTC");
    assertThat(browser.texts("#unknown"))
        .containsExactly("This report lists no statement with the id <b>.");
  }

  @Test
  void reloadAndBackKeepTheFilterAndItsControlsInStep() {
    browser.open(deploy, 1280, "UTC");
    browser.click("#search");
    browser.type("bankclient");
    browser.reload();
    assertThat(browser.texts(ROWS)).containsExactly(FLOOD);
    assertThat(valueOf("search")).isEqualTo("bankclient");

    browser.click("#packages a[href$=storage]");
    assertThat(browser.texts(ROWS))
        .as("other rows only mention storage")
        .containsExactly(ShopWeek.STORED.template());
    assertThat(List.of(valueOf("search"), valueOf("package"))).containsExactly("", "storage");

    browser.back();
    assertThat(browser.texts(ROWS)).containsExactly(FLOOD);
    assertThat(List.of(valueOf("search"), valueOf("package"))).containsExactly("bankclient", "");
    browser.back();
    assertThat(browser.texts(ROWS)).hasSize(15);
    assertThat(valueOf("search")).isEmpty();
  }

  @Test
  void aPhoneReadsTheChartByTouchAndNeedsNoSidewaysScrolling() {
    browser.open(deploy, 320, "Asia/Kolkata");

    browser.tap(".chart", 2.5 / 24);
    assertThat(browser.texts(".cursor strong")).containsExactly("16 Mar, 07:30");
    browser.tap(".chart", 12.5 / 24);
    assertThat(browser.texts(".cursor strong")).containsExactly("16 Mar, 17:30");
    assertThat(outOfReach()).isEmpty();

    browser.tap("#open-" + ShopWeek.FLOOD.hexId(), 0.5);
    assertThat(browser.texts(".details")).hasSize(1);
    assertThat(browser.texts("#statements .row:first-child .number"))
        .containsExactly("82.1%", "86.40", "5.76 GB");
    assertThat(outOfReach()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "America/Los_Angeles,2027-03-10,7",
    "Europe/Berlin,2027-03-11,7",
    "Asia/Kolkata,2027-03-11,7"
  })
  void datesStandAtTheReadersOwnMidnight(ZoneId zone, LocalDate first, int days) {
    browser.open(week, 1280, zone.getId());

    assertThat(browser.texts(".tick")).hasSize(days).startsWith(first.getDayOfMonth() + " Mar");
    for (int day = 0; day < days; day++) {
      Duration since = Duration.between(ShopWeek.START, first.plusDays(day).atStartOfDay(zone));
      String left = "parseFloat(document.querySelectorAll('.tick')[%d].style.left)".formatted(day);
      assertThat(browser.evaluate(left).getAsDouble() / 100 * ShopWeek.HOURS * 60)
          .isCloseTo((double) since.toMinutes(), within(1.0));
    }
  }

  @Test
  void threeDaysHaveTheirDatesAlsoOnAPhone() {
    String days = page("days", folder.resolve("snapshots"), "--until=2027-03-12T23:59:00Z");

    browser.open(days, 1280, "Europe/Berlin");
    assertThat(browser.texts(".tick"))
        .containsExactly("12:00", "11 Mar", "12:00", "12 Mar", "12:00", "13 Mar");
    browser.open(days, 320, "America/Los_Angeles");
    assertThat(browser.texts(".tick")).containsExactly("10 Mar", "11 Mar", "12 Mar");
  }

  @Test
  void theFindingsLookBeyondTheListedRowsAndGiveNoFactorAgainstNothing() {
    browser.open(week, 1280, "Europe/Berlin");

    assertThat(browser.texts(ROWS)).containsExactly(FLOOD);
    List<String> findings = browser.texts("#findings li");
    assertThat(findings.get(0))
        .startsWith(ShopWeek.BULKY.template())
        .contains("not in the table", "of the cost");
    assertThat(findings.get(1))
        .endsWith(
            "16 Mar, 15:00, and reached 45.6 a second on the instance where it surged most, up from none.");
  }

  @Test
  void aBreakdownAddsUpAndAChangeOpens() {
    browser.open(deploy, 1280, "UTC");
    assertThat(browser.texts("#changes .id"))
        .containsExactly(
            ShopWeek.FLOOD.hexId().substring(0, 8), ShopWeek.RETIRED.hexId().substring(0, 8));

    browser.click("#changes-new .row button");
    browser.click("#changes-gone .row button");

    assertThat(browser.texts(".breakdown li"))
        .hasSize(11)
        .last()
        .asString()
        .startsWith("All other values");
    assertThat(browser.texts("#changes-gone .details dd"))
        .contains(ShopWeek.RETIRED.hexId(), "com.shop.cart.Cart.handle(Cart.java:77)");
  }

  @Test
  void showMoreTakesTheKeyboardToTheFirstAddedRow() {
    browser.open(deploy, 1280, "UTC");

    browser.pressEnterOn("#more");

    assertThat(browser.texts("#more")).isEmpty();
    assertThat(browser.texts(":focus code")).containsExactly(browser.texts(ROWS).get(15));
  }

  private static String valueOf(String control) {
    return browser.evaluate("document.getElementById('%s').value".formatted(control)).getAsString();
  }

  /** Whatever sticks out at either side of the screen. */
  private static JsonArray outOfReach() {
    return browser
        .evaluate(
            """
            [...document.querySelectorAll("body *")]
              .filter(it => it.getBoundingClientRect().right > 320 || it.getBoundingClientRect().left < 0)
              .map(it => it.outerHTML.slice(0, 80))
            """)
        .getAsJsonArray();
  }

  private static String page(String name, Object... arguments) {
    return page(folder.resolve(name + ".html"), arguments);
  }

  /** Writes a report with prices, and returns its address. */
  static String page(Path file, Object... arguments) {
    Stream<Object> command = Stream.of("report", "--price-per-gb=0.50", "--output", file);
    Cli.run(Stream.concat(command, Stream.of(arguments)).toArray()).succeeds();
    return file.toUri().toString();
  }
}

package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two instances log for three hours after a deploy, which is a 240th of a month: 1,234,000 events
 * of 235.36 MB. At 0.50 a GB and 2 a million that is 240 (0.11768 + 2.468) = 620.5632.
 */
class ReportIT {
  private static final String MARKUP =
      "</script><!-- <script> <b>{{script}} $1</b> <img src=x onerror=\"document.title='ran'\"> 支払い";
  private static final String CACHE = "Cache miss for {}";
  private static final long HOUR = 3_600_000;
  private static final long DEPLOY = Instant.parse("2027-03-01T12:00:00Z").toEpochMilli();

  @TempDir static Path folder;
  private static Path before;
  private static Path after;

  @BeforeAll
  static void writeSnapshots() throws IOException {
    before = folder.resolve("before.lcs");
    Summary old = steady(10_000);
    old.add(literal("com.shop.Legacy", Level.INFO, "Old path"), "other", figures(600, 10, 1));
    write(before, "a", -1, old);
    after = Files.createDirectory(folder.resolve("after"));
    for (int hour = 0; hour < 3; hour++) {
      write(after.resolve("a" + hour + ".lcs"), "a", hour, hour < 2 ? steady(180_000) : failing());
      write(after.resolve("b" + hour + ".lcs"), "<b>", hour, steady(180_000));
    }
  }

  @Test
  void thePageWorksInABrowser() throws IOException {
    Path page = folder.resolve("deploy.html");
    Cli written =
        Cli.run(
            "report",
            before,
            after,
            "--html",
            page,
            "--by=weight",
            "--price-per-gb=0.50",
            "--price-per-million=2");
    assertThat(written.succeeds().out()).isEmpty();
    Files.writeString(
        folder.resolve("single.html"), Cli.run("report", "--html", before).succeeds().out());

    JsonObject seen = readInBrowser();

    assertThat(list(seen, "figures"))
        .containsExactly("620.56", "1.23M", "235 MB", "3K", "22", "3+");
    assertThat(list(seen, "firstRow"))
        .containsExactly("54.9%", "1.80", "3,000", "3 MB", "1,500,000", "3+");
    assertThat(list(seen, "closing"))
        .containsExactly(
            "7 further statements|0.6%|8.27|16,800|1.68 MB|16,800",
            "Unidentified: came too fast|0.9%|12.45|25,000|3.76 MB|25,000",
            "Total|100.0%|620.56|1,234,000|235 MB|2,731,000");
    assertThat(list(seen, "trends")).startsWith("Peak: 50 a minute", "Peak: 6K a minute");
    assertThat(list(seen, "firstStep")).containsExactly("1 Mar, 12:00", "INFO6.7K", "ERROR0");
    assertThat(list(seen, "lastStep")).containsExactly("1 Mar, 14:00", "INFO7.12K", "ERROR50");
    assertThat(list(seen, "packages")).containsExactly("com.shop.pay", "54.9%", "1.5M", "1.80");
    assertThat(list(seen, "instances")).containsExactly("a", "<b>");

    assertThat(list(seen, "byWeight")).hasSize(15).startsWith(MARKUP, CACHE, "Step 20");
    assertThat(list(seen, "byEvents")).startsWith(CACHE, "Step 20");
    assertThat(list(seen, "byEventsAscending")).startsWith("Step 1", "Step 2");
    assertThat(list(seen, "expanded")).hasSize(22).endsWith(CACHE);
    assertThat(list(seen, "searched")).containsExactly(CACHE);
    assertThat(list(seen, "severe")).containsExactly(MARKUP);
    assertThat(list(seen, "ofType")).containsExactly(MARKUP);

    assertThat(list(seen, "new")).containsExactly(MARKUP, "0", "8.33", "");
    assertThat(list(seen, "up")).containsExactly(CACHE, "167", "3K", "× 18");
    assertThat(list(seen, "gone")).containsExactly("Old path", "10", "0", "");

    assertThat(list(seen, "details"))
        .contains("1 Mar 2027, 14:00 UTC", "a, 100.0% of events", "<b>acme\\u202e")
        .contains(
            "from 1 Mar 2027, 14:00 UTC: 5 a second on the instance where it surged most, 20 times its usual 0.25");
    assertThat(list(seen, "active")).containsExactly("script", "script");
    assertThat(list(seen, "title")).containsExactly("Logging report: </title>shop");
    assertThat(list(seen, "policy").get(0))
        .startsWith("default-src 'none';")
        .doesNotContain("unsafe");

    assertThat(list(seen, "singleHeadings"))
        .containsExactly("Weight by level", "Level", "Statement", "Weight");
    assertThat(list(seen, "singleExtras")).isEmpty();
    assertThat(list(seen, "singleOverflow")).containsExactly("0");
  }

  @Test
  void everyFormatHasTheSameCosts() {
    JsonObject json = priced("report", "--json").json();
    assertThat(json.get("monthlyCost").getAsDouble()).isEqualTo(620.5632);
    assertThat(json.getAsJsonArray("statements").asList())
        .extracting(row -> row.getAsJsonObject().get("monthlyCost").getAsDouble())
        .startsWith(1.8, 544.32);
    assertThat(priced("report", "--limit=2").out())
        .contains("30 days at this rate cost about 620, at 0.50 per GB and 2 per million events")
        .containsPattern("544\\.32 .* Cache miss")
        .containsPattern("544\\.32 +com\\.shop\\.cache\n")
        .contains("INSTANCE");
    assertThat(priced("top", "--csv").out())
        .contains("\"monthly_cost\"", ",544.320000,", ",12.451200,\"(shed)\"");
  }

  @Test
  void refusesWhatWouldMisleadOrDestroy() throws IOException {
    Cli.run("report", after, "--price-per-gb", "-1").fails(2, "'-1' is not a price");
    Cli.run("top", after, "--price-per-million", "NaN").fails(2, "'NaN' is not a price");
    Cli.run("report", before, after, "--csv").fails(2, "no diff");
    byte[] snapshot = Files.readAllBytes(before);
    Cli.run("report", after, "--html", "-o", before).fails(2, "is a snapshot");
    assertThat(before).hasBinaryContent(snapshot);
  }

  /** What {@code reader.html} sees in the pages beside it. */
  private static JsonObject readInBrowser() throws IOException {
    Path reader = folder.resolve("reader.html");
    try (InputStream in = ReportIT.class.getResourceAsStream("reader.html")) {
      Files.copy(in, reader);
    }
    try (Chromium browser = new Chromium(folder)) {
      browser.open(reader.toUri().toString(), 1400, "UTC");
      return browser.evaluate("seen").getAsJsonObject();
    }
  }

  private static Cli priced(String command, String option) {
    return Cli.run(command, after, option, "--price-per-gb", "0.50", "--price-per-million", "2")
        .succeeds();
  }

  private static Summary steady(long cacheMisses) {
    Summary summary = new Summary(0.001);
    summary.add(
        literal("com.shop.cache.Cache", Level.INFO, CACHE), "other", figures(cacheMisses, 200, 1));
    for (int step = 1; step <= 20; step++) {
      summary.add(
          literal("com.shop.Steps", Level.INFO, "Step " + step),
          "other",
          figures(100L * step, 100, 1));
    }
    return summary;
  }

  private static Summary failing() {
    Summary summary = steady(180_000);
    Statement failure = literal("com.shop.pay.Gateway", Level.ERROR, MARKUP);
    summary.add(failure, "payments", figures(3000, 1000, 500));
    new RecoverableSummary(summary, new Faults())
        .addShed(
            "com.shop.Bulk", Level.INFO, Rules.DEFAULT.classify("", Level.INFO), 25_000, 3_760_000);
    summary.firsts().add(new First(failure, "payments", DEPLOY + 2 * HOUR, true));
    summary.surges().add(failure.id(), new Surge(5, 0.25, 20, DEPLOY + 2 * HOUR));
    for (int user = 1; user <= 3; user++) {
      summary.contexts().addDistinct(failure, "payments", 500, "users", user);
      summary.contexts().addValue(failure, 500, "tenant", "<b>acme" + (char) 0x202e);
    }
    return summary;
  }

  private static void write(Path file, String instance, int hour, Summary summary)
      throws IOException {
    Source source = new Source("</title>shop", instance, instance.hashCode());
    long from = DEPLOY + hour * HOUR;
    Part part =
        new Part(source, hour + 2, hour + 1, hour + 2, from, from + HOUR, summary.totals().sum());
    SnapshotFile.write(file, new Snapshot(List.of(part), summary));
  }

  private static Statement literal(String logger, Level level, String template) {
    return Statement.literal(logger, level, template, null);
  }

  private static Figures figures(long events, long bytesEach, long weight) {
    return Figures.weighted(events, events * bytesEach, weight);
  }

  private static List<String> list(JsonObject seen, String name) {
    return seen.getAsJsonArray(name).asList().stream().map(JsonElement::getAsString).toList();
  }
}

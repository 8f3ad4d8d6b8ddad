package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Costs, sources, causes, variants and limits, as the packaged command shows and stores them. */
class DetailsIT {
  private static final Statement CHATTY =
      Statement.literal("shop.Cache", Level.INFO, "Miss {}", null);
  private static final Statement SQL = Statement.text("shop.Sql", Level.DEBUG, null);
  private static final Statement FLOOD =
      Statement.code("shop.Pool", Level.ERROR, "Pool <*> is empty", "java.sql.SQLException");
  private static final Statement FILTERED =
      Statement.literal("shop.Cache", Level.TRACE, "Look {}", null);
  private static final String SOURCE = "com.shop.Pool.take(Pool.java:42)";
  private static final String SECRET = "select ann from users";

  @TempDir Path folder;

  @Test
  void costCountsBothPricesAndOnlyWhatWasWritten() throws IOException {
    Path file = reading(BuiltTextPolicy.LIVE);

    // In a month of such minutes: 43.2 + 432 for the misses, 432 + 0.432 for the queries.
    JsonObject top =
        Cli.run(
                "top",
                file,
                "--by",
                "cost",
                "--price-per-gb",
                1,
                "--price-per-million",
                0.1,
                "--json")
            .json();

    assertThat(top.get("by").getAsString()).isEqualTo("cost");
    assertThat(rows(top))
        .extracting(row -> row.get("id").getAsString(), row -> row.get("monthlyCost").getAsDouble())
        .containsExactly(
            tuple(CHATTY.hexId(), 475.2),
            tuple(SQL.hexId(), 432.432),
            tuple(FLOOD.hexId(), 4.752),
            tuple(FILTERED.hexId(), 0.0));
    assertThat(top.get("monthlyCost").getAsDouble()).isEqualTo(912.384);
    assertThat(Cli.run("merge", file, "--by", "cost", "--price-per-gb", 1).succeeds().out())
        .containsPattern("\n1 +90.1% .* 432.00 .*shop.Sql")
        .contains(
            "100 DEBUG events of 100.0 kB: a sample of 5% saves 85.6% of the log",
            "which cost 450.");
    assertThat(
            Cli.run(
                    "report",
                    file,
                    "--by",
                    "cost",
                    "--price-per-million",
                    1,
                    "-g",
                    "logger",
                    "--csv")
                .succeeds()
                .out()
                .lines()
                .toList()
                .get(1))
        .contains("4320.000000,\"shop.Cache\"");
    Cli.run("top", file, "--by", "cost").fails(2, "--by cost needs a price", "--price-per-gb");
  }

  @Test
  void everyViewNamesTheSourceAndWhatWasSuppressed() throws IOException {
    Path file = reading(BuiltTextPolicy.LIVE);

    assertThat(Cli.run("top", file).succeeds().out())
        .contains(
            "[limited] Pool <*> is empty  [java.sql.SQLException]  at " + SOURCE,
            "900,000 suppressed, about 7,000 bytes saved",
            " 75.0%  " + SECRET);
    assertThat(Cli.run(Map.of("COLUMNS", "80"), "top", file).succeeds().out())
        .contains("\n   at " + SOURCE + "\n", "[limited]");
    assertThat(Cli.run("top", file, "--csv").succeeds().out())
        .contains("\"code\",\"" + SOURCE + "\",\"true\",900000,7000,\"written\"");
    assertThat(Cli.run("show", file, FLOOD.hexId(), "--price-per-gb", 1).succeeds().out())
        .contains(
            "Source       100.0%  " + SOURCE,
            "Causes           12  java.net.ConnectException at " + SOURCE,
            "limited now: 900,000 suppressed",
            "a limit holds it back already");
    JsonObject row = rows(Cli.run("top", file, "--json").json()).get(0);
    JsonObject expected =
        JsonParser.parseString(
                """
        {"origin":"code","source":"@","sources":[{"at":"@","share":1.0}],"suppressed":900000,"bytesSaved":7000,"limited":true,
         "causes":[{"exception":"java.net.ConnectException","at":"@","under":null,"events":12}],"variants":[],"literal":false}
        """
                    .replace("@", SOURCE))
            .getAsJsonObject();
    assertThat(row.asMap()).containsAllEntriesOf(expected.asMap());
  }

  @ParameterizedTest
  @CsvSource({"LIVE,false,false", "LOCAL,true,false", "EXPORT,true,true"})
  void variantsGoOnlyWhereThePolicyAllows(BuiltTextPolicy policy, boolean inFiles, boolean inPages)
      throws IOException {
    Path reading = reading(policy);
    Path saved = folder.resolve("saved.lcs");
    Path report = folder.resolve("report.json");

    assertThat(Cli.run("merge", reading, "-o", saved).succeeds().out()).contains(SECRET);
    Cli.run("report", reading, "-o", report).succeeds();

    assertThat(SnapshotFile.read(saved).summary().variants().of(SQL)).hasSize(inFiles ? 2 : 0);
    assertThat(Files.readString(report).contains(SECRET)).isEqualTo(inFiles);
    assertThat(Cli.run("report", reading, "--html").succeeds().out().contains(SECRET))
        .isEqualTo(inPages);
  }

  @Test
  void droppedEventsHaveNoPriceAndEveryViewNamesTheDestinations() throws IOException {
    Summary summary = new Summary(0.001);
    summary.add(CHATTY, "other", new Figures(50_000, 2_200_000, 50_000));
    summary
        .outputs()
        .add(CHATTY, new Output(550_000, 28_000, Map.of("FILE", 2_200_000L, "otlp\033", 1000L)));
    summary.outputs().markEstimated("otlp\033");
    summary.outputs().markUnstoppable("otlp\033");
    Path file =
        Files.write(
            folder.resolve("dropped.lcs"),
            SnapshotCodec.encodeLive(Snapshots.of(1, 0, 1, summary)));

    // A month has 43,200 such minutes, each with 22,000 events that were written.
    JsonObject top = Cli.run("top", file, "--price-per-million", 1, "--json").json();
    assertThat(top.get("monthlyCost").getAsDouble()).isEqualTo(950.4);
    assertThat(rows(top).get(0).get("traceBytes").getAsLong()).isEqualTo(550_000);
    for (Object[] command :
        new Object[][] {{"top", file}, {"report", file}, {"show", file, CHATTY.hexId()}}) {
      assertThat(Cli.run(command).succeeds().out())
          .contains("FILE 2.2 MB (measured)", "1.0 kB (estimated)", "550.0 kB, 25.0% of the bytes")
          .contains("No limit stops the destination otlp")
          .doesNotContain("\033");
    }
  }

  @Test
  void aCostAcrossFormatsSaysThatBytesDifferInMeaning() throws IOException {
    Path old = folder.resolve("old.lcs");
    SnapshotFile.write(old, Snapshots.ofFormat(1));
    reading(BuiltTextPolicy.LIVE);

    assertThat(Cli.run("top", folder, "--price-per-gb", 1).succeeds().out())
        .contains("Some bytes are measured, and some are estimates");
    assertThat(Cli.run("top", folder, "--json").json().get("bytesMeaning").getAsString())
        .isEqualTo("mixed");
    assertThat(Cli.run("report", folder, "--html").succeeds().out())
        .contains("Some bytes are measured, and some are estimates");
  }

  /** A minute of logging, in the bytes that a JVM gives a live reader. */
  private Path reading(BuiltTextPolicy policy) throws IOException {
    Summary summary = new Summary(0.001);
    summary.add(CHATTY, "other", Figures.weighted(100_000, 1_000_000, 1));
    summary.add(SQL, "other", Figures.weighted(100, 10_000_000, 1));
    summary.add(FLOOD, "error", Figures.weighted(900_100, 100_000, 100));
    summary.add(FILTERED, "other", Figures.weighted(5_000_000, 0, 1));
    CodeLocation take = new CodeLocation("com.shop.Pool", "take", "Pool.java", 42);
    summary.sources().add(FLOOD, take, 1);
    summary.causes().add(FLOOD, Cause.of("java.net.ConnectException", take), 12);
    summary.suppressions().add(FLOOD, new Suppressed(900_000, 0, 7000));
    summary.suppressions().markLimited(FLOOD.id());
    summary
        .variants()
        .add(SQL, Statement.of("shop.Sql", Level.DEBUG, SECRET, null, Origin.MASKED, 1), 3);
    summary
        .variants()
        .add(SQL, Statement.of("shop.Sql", Level.DEBUG, "commit", null, Origin.MASKED, 2), 1);
    summary.applyPolicy(policy);
    return Files.write(
        folder.resolve("reading.lcs"), SnapshotCodec.encodeLive(Snapshots.of(7, 0, 1, summary)));
  }

  private static List<JsonObject> rows(JsonObject report) {
    return report.getAsJsonArray("statements").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }
}

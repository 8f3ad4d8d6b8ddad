package dev.logcensus.cli;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Surges.Surge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * A generated week of two instances of a shop, in snapshots of an hour. A release on the last day
 * adds an error that floods from 14:00 UTC, and that is limited from 16:00.
 */
final class ShopWeek {
  /** Clocks in Los Angeles go forward on the 14th. */
  static final Instant START = Instant.parse("2027-03-10T00:00:00Z");

  static final int HOURS = 7 * 24;
  static final Statement FLOOD =
      Statement.code(
          "com.shop.pay.Gateway",
          Level.ERROR,
          "Payment <*> failed",
          "java.io.UncheckedIOException");
  static final Statement BULKY =
      Statement.literal("com.shop.search.Search", Level.DEBUG, "Search response: {}", null);
  static final Statement STORED = Statement.literal("storage.Disk", Level.INFO, "Wrote {}", null);
  static final Statement RETIRED =
      Statement.literal("com.shop.cart.Cart", Level.WARN, "Cart {} uses old storage", null);

  private static final long HOUR = 3_600_000;
  private static final int RELEASE = HOURS - 24;
  private static final List<String> STEPS =
      List.of(
          "Priced",
          "Checked",
          "Reserved",
          "Taxed",
          "Billed",
          "Packed",
          "Labelled",
          "Shipped",
          "Tracked");

  private ShopWeek() {}

  /** Writes the folders {@code before} and {@code after}, which the release parts. */
  static void write(Path folder) throws IOException {
    for (int hour = 0; hour < HOURS; hour++) {
      Path side = Files.createDirectories(folder.resolve(hour < RELEASE ? "before" : "after"));
      for (String instance : List.of("shop-1", "shop-2")) {
        Summary summary = usualHour(hour);
        if (hour >= RELEASE + 14 && hour < RELEASE + 18) {
          addFlood(summary, hour >= RELEASE + 16);
        }
        long from = START.toEpochMilli() + hour * HOUR;
        Source source = new Source("shop", instance, instance.hashCode());
        Part part =
            new Part(source, hour + 1, hour, hour + 1, from, from + HOUR, summary.totals().sum());
        SnapshotFile.write(
            side.resolve(instance + "-" + hour + ".lcs"), new Snapshot(List.of(part), summary));
      }
    }
  }

  private static Summary usualHour(int hour) {
    Summary summary = new Summary(0.001);
    long orders = Math.round(6000 - 4000 * Math.cos((hour - 2) * Math.PI / 12));
    add(summary, BULKY, orders / 2, 40_000, 1, 31);
    add(summary, STORED, orders, 90, 1, 12);
    add(
        summary,
        Statement.literal("com.shop.stock.Stock", Level.WARN, "Low storage for {}", null),
        orders / 4,
        130,
        10,
        58);
    if (hour < RELEASE) {
      add(summary, RETIRED, orders / 2, 120, 10, 77);
    }
    for (int i = 0; i < 2 * STEPS.size(); i++) {
      String template =
          STEPS.get(i / 2) + (i % 2 == 0 ? " order {} in {} ms" : " item {} of order {}");
      add(
          summary,
          Statement.literal("com.shop.order.Orders", Level.INFO, template, null),
          orders + 100L * i,
          140,
          1,
          40 + 9 * i);
    }
    return summary;
  }

  private static void addFlood(Summary summary, boolean isLimited) {
    add(summary, FLOOD, 164_000, isLimited ? 0 : 600, 100, 42);
    if (isLimited) {
      summary.suppressions().add(FLOOD, new Suppressed(164_000, 0, 164_000 * 600));
    }
    CodeLocation open = new CodeLocation("com.shop.pay.BankClient", "open", "BankClient.java", 17);
    summary.causes().add(FLOOD, Cause.of("java.net.ConnectException", open), 164_000);
    long onset = START.toEpochMilli() + (RELEASE + 14) * HOUR;
    summary.surges().add(FLOOD.id(), new Surge(45.6, 0, 228, onset));
    for (int event = 0; event < 41 * 10; event++) {
      summary.contexts().addValue(FLOOD, 100, "tenant", "tenant-" + event % 41);
    }
  }

  private static void add(
      Summary summary, Statement statement, long events, long bytesEach, long weight, int line) {
    String type = weight == 1 ? "other" : statement.level().name().toLowerCase(Locale.ROOT);
    summary.add(statement, type, Figures.weighted(events, events * bytesEach, weight));
    String file = statement.logger().replaceFirst(".*\\.", "") + ".java";
    summary.sources().add(statement, new CodeLocation(statement.logger(), "handle", file, line), 1);
  }
}

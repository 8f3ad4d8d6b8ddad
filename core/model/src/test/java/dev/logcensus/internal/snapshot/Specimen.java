package dev.logcensus.internal.snapshot;

import static dev.logcensus.internal.snapshot.Snapshots.MINUTE;
import static dev.logcensus.internal.snapshot.Snapshots.START;
import static dev.logcensus.internal.snapshot.Snapshots.info;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Surges.Surge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** A snapshot with something in every section. Its main method wrote {@code version-2.lcs}. */
public final class Specimen {
  static final Statement BUSY = info("Cache miss for {} 支払い");
  static final Statement FAILED =
      Statement.literal("shop.pay", Level.ERROR, "Card {} failed", "java.io.IOException");
  static final Statement LEARNED =
      Statement.of("shop.web", Level.WARN, "No user <*>", null, Origin.LEARNED, 77);
  static final Statement FOLDED =
      Statement.of("shop.web", Level.WARN, "No user ann", null, Origin.MASKED, 77);
  static final Statement WITHHELD =
      Statement.of("shop.web", Level.WARN, "Secret", null, Origin.MASKED, 99).withheld();

  /** Enough evictions to turn the exact set of ids into a Bloom filter. */
  static final int MANY = 9000;

  static final Statement CODE = Statement.code("shop.cart", Level.WARN, "Cart <*> is full", null);
  static final Statement TEXT = Statement.text("shop.sql", Level.ERROR, null);
  static final CodeLocation ADD = new CodeLocation("com.shop.Cart", "add", "Cart.java", 42);
  static final Cause RESET = Cause.of("java.net.SocketException", ADD);

  private Specimen() {}

  public static void main(String[] file) throws IOException {
    SnapshotFile.write(Path.of(file[0]), detailed(MANY));
  }

  static Statement rare(int number) {
    return Statement.of("shop", Level.DEBUG, "Rare " + number, null, Origin.MASKED, number % 3);
  }

  /** With the sections that format 2 added. */
  public static Snapshot detailed(int rare) {
    Snapshot snapshot = create(rare);
    Summary summary = snapshot.summary();
    summary.add(CODE, "warn", new Figures(70, 500, 700));
    summary.add(TEXT, "error", new Figures(8, 800, 800));
    summary.sources().add(CODE, ADD, 3);
    summary.sources().add(CODE, new CodeLocation("com.shop.Cart", "merge", null, 0), 1);
    summary.causes().add(FAILED, RESET, 299);
    summary.causes().add(FAILED, Cause.of("java.lang.NullPointerException", null), 1);
    summary
        .variants()
        .add(TEXT, Statement.of("shop.sql", Level.ERROR, "select <*>", null, Origin.MASKED, 5), 8);
    summary.applyPolicy(BuiltTextPolicy.LOCAL);
    summary.suppressions().add(CODE, new Suppressed(60, 0, 3000));
    summary.suppressions().markLimited(CODE.id());
    return snapshot;
  }

  /** What format 1 could hold. */
  static Snapshot create(int rare) {
    Summary summary = new Summary(0.25);
    summary.add(BUSY, "other", new Figures(50_000, 900_000, 50_000));
    summary.add(FAILED, "payments", new Figures(300, 60_000, 150_000));
    summary.add(LEARNED, "warn", new Figures(20, 400, 200));
    summary.add(WITHHELD, "warn", new Figures(1, 6, 10));
    for (int i = 0; i < rare; i++) {
      summary.add(rare(i), "other", new Figures(1, 9, 1));
    }
    summary.add(FOLDED, "warn", Figures.ZERO);
    summary.fold(List.of());
    summary.addIgnored(11);
    new RecoverableSummary(summary, new Faults())
        .addShed("shop.web", Level.WARN, Rules.DEFAULT.classify("", Level.WARN), 4, 80);
    summary.firsts().add(new First(FAILED, "payments", START + 5, true));
    summary.firsts().add(new First(BUSY, "other", START, false));
    summary.surges().add(FAILED.id(), new Surge(5, 0.25, 20, START + 9));
    SplittableRandom hashes = new SplittableRandom(1);
    for (int i = 0; i < 300; i++) {
      if (rare == MANY) {
        summary.contexts().addDistinct(FAILED, "payments", 500, "users", hashes.nextLong());
      }
      summary.contexts().addDistinct(FAILED, "payments", 500, "tenants", i % 3);
      summary.contexts().addValue(FAILED, 500, "region", i < 200 ? "eu" : "us");
    }
    summary.requests().add(1, BUSY.id(), START);
    summary.requests().add(1, FAILED.id(), START);
    summary.requests().add(2, BUSY.id(), START + 3 * MINUTE);
    Figures first = new Figures(100, 2000, 300);
    Figures rest = summary.totals().sum().minus(first);
    return new Snapshot(
        List.of(
            new Part(new Source("shop", "pod-a", -1), 7, 0, 400, START, START + MINUTE, first),
            new Part(new Source("shop", "pod-b", 2), 0, 30, 90, START, START + 4 * MINUTE, rest)),
        summary);
  }
}

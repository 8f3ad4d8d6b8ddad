package dev.logcensus.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Inputs for the fleet's tests. */
public final class Samples {
  /** The tests' present. */
  public static final long NOW = Instant.parse("2027-01-01T12:00:00Z").toEpochMilli();

  public static final Statement DECLINED =
      Statement.literal("com.shop.Payments", Level.WARN, "Card {} declined", null);

  /** A clock that moves when it is told to. */
  public static final class Clock implements Ticker {
    public long millis = NOW;

    @Override
    public long steadyMillis() {
      return millis;
    }

    @Override
    public long wallMillis() {
      return millis;
    }
  }

  private Samples() {}

  /** From lines of {@code key=value}. */
  public static Settings settings(String... lines) {
    Map<String, String> values = new HashMap<>(Map.of("kafka.bootstrap.servers", "127.0.0.1:1"));
    Stream.of(lines).map(line -> line.split("=", 2)).forEach(pair -> values.put(pair[0], pair[1]));
    return new Settings(values);
  }

  /** JSON in which single quotes stand for double ones. */
  public static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  /** A file of the service "shop": for each of its pieces, ten events of type warn, weight 10. */
  public static Snapshot file(long run, long firstPiece, long endPiece, long toMillis) {
    long pieces = endPiece - firstPiece;
    Summary summary = new Summary(0.001);
    summary.add(DECLINED, new LogType("warn", 10, false), 10 * pieces, 200 * pieces);
    Source source = new Source("shop", "shop-" + run, run);
    Part part =
        new Part(
            source,
            endPiece,
            firstPiece,
            endPiece,
            toMillis - 1000 * pieces,
            toMillis,
            summary.totals().sum());
    return new Snapshot(List.of(part), summary);
  }

  /** Words of letters alone, which masking leaves as they are. */
  public static String word(int number) {
    StringBuilder word = new StringBuilder("w");
    Integer.toString(number).chars().forEach(digit -> word.append((char) (digit - '0' + 'k')));
    return word.toString();
  }
}

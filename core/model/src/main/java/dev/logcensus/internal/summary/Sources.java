package dev.logcensus.internal.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Records where in the code each statement is logged: its call sites, with their shares of a
 * sample.
 */
public final class Sources {
  /** The call sites that are kept for a statement. All with more than an eighth are among them. */
  public static final int MOST_SITES = 16;

  private static final double EPSILON = 2.0 / MOST_SITES;

  /** Enough for the call sites of some 4,000 statements. */
  private static final long BUDGET = 2_000_000;

  private final SampledItems<CodeLocation> sites =
      new SampledItems<>(new Locations(), EPSILON, BUDGET);

  Sources() {}

  /** Notes a call site that stands for {@code weight} events of the statement. */
  public void add(Statement statement, CodeLocation at, long weight) {
    sites.add(statement, at, weight);
  }

  /** Returns the statement's call sites, the busiest first. */
  public List<Share<CodeLocation>> of(Statement statement) {
    return sites.of(statement.id());
  }

  /** Returns the busiest call site, if any is known. */
  public Optional<CodeLocation> main(Statement statement) {
    return of(statement).stream().findFirst().map(Share::item);
  }

  SampledItems<CodeLocation> items() {
    return sites;
  }

  static int footprint(CodeLocation at) {
    return 64 + at.className().length() + at.method().length() + fileOf(at).length();
  }

  static void write(CodeLocation at, WireOutput out) {
    out.text(at.className());
    out.text(at.method());
    out.text(fileOf(at));
    out.number(at.line());
  }

  static CodeLocation read(WireInput in) throws WireFormatException {
    return new CodeLocation(
        in.text(), in.text(), in.text(), (int) Math.min(Integer.MAX_VALUE, in.number()));
  }

  private static String fileOf(CodeLocation at) {
    return Objects.requireNonNullElse(at.file(), "");
  }

  private static final class Locations implements SampledItems.ItemKind<CodeLocation> {
    /** Hashes the stored form, in which half a surrogate pair is a question mark. */
    @Override
    public long keyOf(CodeLocation at) {
      return Hashing.komihash5_0()
          .hashStream()
          .putByteArray(at.className().getBytes(UTF_8))
          .putByteArray(at.method().getBytes(UTF_8))
          .putInt(at.line())
          .getAsLong();
    }

    @Override
    public int footprint(CodeLocation at) {
      return Sources.footprint(at);
    }

    @Override
    public void write(CodeLocation at, WireOutput out) {
      Sources.write(at, out);
    }

    @Override
    public CodeLocation read(WireInput in) throws WireFormatException {
      return Sources.read(in);
    }
  }
}

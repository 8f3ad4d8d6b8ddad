package dev.logcensus.internal.summary;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.List;
import java.util.Map;

/**
 * Records the kinds of message within each statement, as templates mined from a sample of its text.
 * They may contain any logged word, so they carry the policy that says where they may be shown.
 */
public final class Variants {
  /** Up to 64 templates for a statement: enough for folding to find what varies among them. */
  private static final double EPSILON = 1.0 / 32;

  private static final long BUDGET = 600_000;

  private final SampledItems<Statement> mined =
      new SampledItems<>(new Templates(), EPSILON, BUDGET);
  private BuiltTextPolicy policy = BuiltTextPolicy.LIVE;

  Variants() {}

  /**
   * Records the template mined from a message that stands for {@code weight} events of {@code row}.
   */
  public void add(Statement row, Statement variant, long weight) {
    mined.add(row, variant, weight);
  }

  /** Returns the statement's variants with similar ones merged, the most frequent first. */
  public List<Share<String>> of(Statement row) {
    return mined.of(row.id()).stream()
        .map(share -> new Share<>(share.item().template(), share.share()))
        .toList();
  }

  /** Forgets all variants, unless their policy allows all that {@code needed} does. */
  public void keepOnlyIfAllowed(BuiltTextPolicy needed) {
    if (!policy.allows(needed)) {
      mined.clear();
    }
  }

  void setPolicy(BuiltTextPolicy policy) {
    this.policy = policy;
  }

  /** Variants that are added up cannot be told apart again, so the stricter policy holds. */
  void add(Variants other) {
    if (!other.mined.isEmpty()) {
      policy = mined.isEmpty() || policy.allows(other.policy) ? other.policy : policy;
      mined.add(other.mined);
    }
  }

  boolean mayBeStored() {
    return policy.allows(BuiltTextPolicy.LOCAL);
  }

  SampledItems<Statement> items() {
    return mined;
  }

  void writeTo(WireOutput out) {

    out.number(policy.ordinal());
    mined.writeTo(out);
  }

  void readFrom(WireInput in) throws WireFormatException {
    policy = in.oneOf(List.of(BuiltTextPolicy.values()));
    mined.readFrom(in);
  }

  private static final class Templates implements SampledItems.ItemKind<Statement> {
    @Override
    public long keyOf(Statement variant) {
      return variant.id();
    }

    @Override
    public int footprint(Statement variant) {
      return (int) TypedStatement.footprint(variant);
    }

    @Override
    public void write(Statement variant, WireOutput out) {
      new TypedStatement(variant, "").writeTo(out);
    }

    @Override
    public Statement read(WireInput in) throws WireFormatException {
      return TypedStatement.readFrom(in).statement();
    }

    @Override
    public Map<Long, Statement> fold(List<Statement> variants) {
      return Folding.fold(variants, List.of());
    }
  }
}

package dev.logcensus.internal.known;

import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The statements and causes that a project has accepted. Immutable. */
public final class KnownStatements implements Baseline {
  public static final KnownStatements NONE = new KnownStatements(List.of());

  private final Set<KnownLine> lines;

  /** Each line, and each with less detail: without its place, and without its cause. */
  private final Set<KnownLine> implied = new HashSet<>();

  private final Set<KnownLine> sites = new HashSet<>();

  KnownStatements(Collection<KnownLine> lines) {
    this.lines = Set.copyOf(lines);
    for (KnownLine line : lines) {
      implied.addAll(List.of(line, line.causedBy(line.cause(), null), line.causedBy(null, null)));
      sites.add(line.withoutTemplate());
    }
  }

  public int size() {
    return lines.size();
  }

  /** Whether this line needs no adding. */
  public boolean covers(KnownLine line) {
    return implied.contains(line) || lines.contains(line.causedBy(KnownLine.ANY_CAUSE, null));
  }

  /** A mined statement could be any line of its logger, level and exception. */
  @Override
  public List<Statement> neverSaw(Collection<Statement> candidates) {
    return candidates.stream()
        .filter(
            it ->
                it.isMined()
                    ? !sites.contains(KnownLine.of(it).withoutTemplate())
                    : !covers(KnownLine.of(it)))
        .toList();
  }

  @Override
  public boolean neverSaw(Statement statement, Cause cause) {
    return statement.isMined()
        ? !sites.contains(KnownLine.of(statement).withoutTemplate())
        : !covers(KnownLine.of(statement, cause));
  }
}

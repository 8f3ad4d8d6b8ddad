package dev.logcensus.internal.known;

import dev.logcensus.internal.miner.TemplateDifference;
import dev.logcensus.internal.miner.TemplateFit;
import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The statements and causes that a project has accepted. Immutable. */
public final class KnownStatements implements Baseline {
  public static final KnownStatements NONE = new KnownStatements(List.of());

  /** What the file says of a statement or a cause. Only a mined statement can be unsure. */
  public enum Verdict {
    KNOWN,
    UNSURE,
    NEW
  }

  private final Set<KnownLine> lines;

  /** Each line, and each with less detail: without its place, and without its cause. */
  private final Set<KnownLine> implied = new HashSet<>();

  private final Map<KnownLine, List<KnownLine>> bySite = new HashMap<>();

  /** The statements, without exceptions, whose callers are listed. */
  private final Set<Statement> withCallers = new HashSet<>();

  /** A cache, which is filled only if a mined statement is judged. */
  private final Map<String, TemplateFit.Given> prepared = new ConcurrentHashMap<>();

  KnownStatements(Collection<KnownLine> lines) {
    this.lines = Set.copyOf(lines);
    for (KnownLine line : lines) {
      implied.addAll(List.of(line, line.causedBy(line.cause(), null), line.causedBy(null, null)));
      if (line.caller() != null) {
        withCallers.add(Statement.text(line.logger(), line.level(), null));
        continue;
      }
      bySite.computeIfAbsent(line.withoutTemplate(), site -> new ArrayList<>()).add(line);
    }
  }

  public int size() {
    return lines.size();
  }

  /** Whether this line needs no adding. */
  public boolean covers(KnownLine line) {
    return implied.contains(line) || lines.contains(line.causedBy(KnownLine.ANY_CAUSE, null));
  }

  /** Whether any caller of this statement is listed. If none is, all are accepted. */
  public boolean listsCallersOf(Statement statement) {
    return withCallers.contains(statement);
  }

  /** Judges one of the {@linkplain KnownLine#allOf lines of} a statement. */
  public Verdict judge(Statement statement, KnownLine line) {
    if (!statement.isMined()) {
      return covers(line) ? Verdict.KNOWN : Verdict.NEW;
    }
    if (covers(line) && !statement.isWithheld()) {
      return Verdict.KNOWN;
    }
    TemplateFit fit = new TemplateFit(statement);
    return bySite.getOrDefault(line.withoutTemplate(), List.of()).stream()
        .filter(known -> covers(known.causedBy(line.cause(), line.place())))
        .map(known -> compare(known, line, fit))
        .min(Comparator.naturalOrder())
        .orElse(Verdict.NEW);
  }

  @Override
  public List<Statement> neverSaw(Collection<Statement> candidates) {
    return candidates.stream().filter(it -> judge(it, KnownLine.of(it)) == Verdict.NEW).toList();
  }

  @Override
  public boolean neverSaw(Statement statement, Cause cause) {
    return judge(statement, KnownLine.of(statement, cause)) == Verdict.NEW;
  }

  /** Compares the templates of a known line and a mined one. */
  private Verdict compare(KnownLine known, KnownLine mined, TemplateFit fit) {
    TemplateFit.Given given = prepared.computeIfAbsent(known.template(), TemplateFit.Given::new);
    if (fit.cannotTell(given)) {
      return Verdict.UNSURE;
    }
    if (!known.isMined()) {
      return fit.fits(given) ? Verdict.KNOWN : Verdict.NEW;
    }
    boolean isAlike =
        fit.fits(given)
            || TemplateDifference.of(known.template(), mined.template())
                == TemplateDifference.VALUE;
    return isAlike ? Verdict.UNSURE : Verdict.NEW;
  }
}

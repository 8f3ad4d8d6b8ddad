package dev.logcensus.internal.snapshot;

import static dev.logcensus.internal.miner.TemplateFit.PLACEHOLDER;
import static java.util.stream.Collectors.groupingBy;

import dev.logcensus.internal.miner.LikelyNames;
import dev.logcensus.internal.miner.TemplateDifference;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Summary;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which statements and causes a summary provably never saw. Where templates were mined, one
 * line of code can come under several ids, so beyond {@link Absences} it looks for twins:
 * statements that may be the same line.
 */
public final class BaselineMatcher implements Baseline {
  private record LoggingSite(String logger, Level level, @Nullable String exception) {}

  private static final Pattern VARIABLE = Pattern.compile(Pattern.quote(Statement.VARIABLE));

  private static final int SETTLED_EVENTS = 5;

  private final Absences absences;
  private final boolean acrossFormats;
  private final Map<LoggingSite, List<Statement>> bySite;
  private final Map<Long, Long> minedEvents = new HashMap<>();

  /** A cache, since each mined template is compared with all others of its logger. */
  private final Map<String, String> withoutNames = new ConcurrentHashMap<>();

  /** For candidates that this version counted. */
  public BaselineMatcher(Summary summary) {
    this(summary, false);
  }

  /** With {@code candidatesOfFormat1}, the candidates come from a snapshot of format 1. */
  public BaselineMatcher(Summary summary, boolean candidatesOfFormat1) {
    this.absences = new Absences(summary);
    this.acrossFormats = candidatesOfFormat1 || summary.hasFormat1Rows();
    this.bySite =
        summary.statements().stream().distinct().collect(groupingBy(BaselineMatcher::siteOf));
    summary.rows().stream()
        .filter(row -> row.statement().isMined())
        .forEach(row -> minedEvents.put(row.statement().id(), row.counted().events()));
  }

  @Override
  public List<Statement> neverSaw(Collection<Statement> candidates) {
    return absences.neverSaw(candidates).stream().filter(it -> !hasTwinOf(it)).toList();
  }

  /** A cause is new if neither the statement nor any of its twins ever had it. */
  @Override
  public boolean neverSaw(Statement statement, Cause cause) {
    List<Statement> twins = twinsOf(statement).toList();
    boolean isListed = atSiteOf(statement).anyMatch(own -> own.id() == statement.id());
    boolean isNewToItself =
        (isListed || twins.isEmpty())
            ? absences.neverSaw(statement, cause)
            : !absences.mightHaveLost(statement);
    return isNewToItself && twins.stream().allMatch(twin -> absences.neverSaw(twin, cause));
  }

  /** Whether a statement with another id may be the same line of code. */
  public boolean hasTwinOf(Statement statement) {
    return twinsOf(statement).findAny().isPresent();
  }

  private Stream<Statement> twinsOf(Statement statement) {
    return atSiteOf(statement)
        .filter(own -> own.id() != statement.id() && areTwins(own, statement));
  }

  private Stream<Statement> atSiteOf(Statement statement) {
    return bySite.getOrDefault(siteOf(statement), List.of()).stream();
  }

  private boolean areTwins(Statement one, Statement other) {
    if (isReadFromCode(one) || isReadFromCode(other)) {
      return mayHaveBecome(one, other) || mayHaveBecome(other, one);
    }
    if (one.isLiteral() != other.isLiteral()) {
      // A bridge formats the message before we see it, so a literal can also come as built text.
      return covers(one, other) || covers(other, one);
    }
    return !one.isLiteral() && mayDifferInAValue(one, other);
  }

  /** There may have been too few values to learn a variable from, or no text to learn it with. */
  private boolean mayDifferInAValue(Statement own, Statement other) {
    boolean isOneFamily = own.family() == other.family();
    if (own.isWithheld() || other.isWithheld()) {
      return isOneFamily;
    }
    if (withoutNames(own).equals(withoutNames(other))) {
      return true;
    }
    return isOneFamily
        && switch (TemplateDifference.of(own.template(), other.template())) {
          case VALUE -> true;
          case PLAIN_WORD -> !isSettled(own);
          case WORDING -> false;
        };
  }

  /** Whether the events of {@code earlier} may be those that now count under {@code current}. */
  private boolean mayHaveBecome(Statement earlier, Statement current) {
    if (!earlier.isLiteral()) {
      return earlier.isMined();
    }
    // Format 1 took a facade's "[{}] {}" for a template, and any interned message for a literal.
    boolean hasArguments = PLACEHOLDER.matcher(earlier.template()).find();
    return acrossFormats
        && (!hasLetters(PLACEHOLDER.split(earlier.template(), -1))
            || (!hasArguments && current.origin() == Statement.Origin.TEXT)
            || covers(earlier, current)
            || covers(current, earlier));
  }

  private static boolean isReadFromCode(Statement statement) {
    return !statement.isLiteral() && !statement.isMined();
  }

  private static boolean hasLetters(String[] parts) {
    return String.join("", parts).chars().anyMatch(Character::isLetter);
  }

  private boolean covers(Statement general, Statement special) {
    if (general.isWithheld() || special.isWithheld()) {
      return false;
    }
    String[] fixed = (general.isLiteral() ? PLACEHOLDER : VARIABLE).split(general.template(), -1);
    String text = special.template();
    // Format 1 kept the prefix that a facade puts before a template.
    int start = acrossFormats && special.isMined() ? text.indexOf(fixed[0]) : 0;
    if (!hasLetters(fixed) || !text.startsWith(fixed[0], start)) {
      return false;
    }
    if (fixed.length == 1) {
      return start > 0 && text.endsWith(fixed[0]);
    }
    int at = start + fixed[0].length();
    for (int i = 1; i < fixed.length - 1; i++) {
      int found = text.indexOf(fixed[i], at);
      if (found < 0) {
        return false;
      }
      at = found + fixed[i].length();
    }
    return text.substring(at).endsWith(fixed[fixed.length - 1]);
  }

  /** Whether a statement came so often with one wording that a word of it is hardly a value. */
  private boolean isSettled(Statement own) {
    return minedEvents.getOrDefault(own.id(), 0L) >= SETTLED_EVENTS;
  }

  private String withoutNames(Statement mined) {
    return withoutNames.computeIfAbsent(mined.template(), LikelyNames::hide);
  }

  private static LoggingSite siteOf(Statement statement) {
    return new LoggingSite(statement.logger(), statement.level(), statement.exception());
  }
}

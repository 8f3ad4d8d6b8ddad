package dev.logcensus.internal.snapshot;

import static java.util.stream.Collectors.groupingBy;

import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Summary;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says which statements and causes a summary provably never saw. Where templates were mined, one
 * line of code can come under several ids, so beyond {@link Absences} it looks for twins:
 * statements that may be the same line.
 */
public final class BaselineMatcher implements Baseline {
  private record LoggingSite(String logger, Level level, @Nullable String exception) {}

  /** SLF4J's and Log4j's {}, MessageFormat's {0}, and printf's %s. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\d*(,[^{}]*)?}|%[-+#,0-9.$]*[a-zA-Z]");

  private static final Pattern VARIABLE = Pattern.compile(Pattern.quote(Statement.VARIABLE));

  /** With fewer words, one that differs is too much of the message to be taken for a variable. */
  private static final int LEAST_WORDS = 3;

  private final Absences absences;
  private final boolean acrossFormats;
  private final Map<LoggingSite, List<Statement>> bySite;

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
  }

  @Override
  public List<Statement> neverSaw(Collection<Statement> candidates) {
    return absences.neverSaw(candidates).stream().filter(it -> !hasTwinOf(it)).toList();
  }

  @Override
  public boolean neverSaw(Statement statement, Cause cause) {
    return absences.neverSaw(statement, cause) && !hasTwinOf(statement);
  }

  /** Whether a statement with another id may be the same line of code. */
  public boolean hasTwinOf(Statement statement) {
    return bySite.getOrDefault(siteOf(statement), List.of()).stream()
        .anyMatch(own -> own.id() != statement.id() && areTwins(own, statement));
  }

  private boolean areTwins(Statement one, Statement other) {
    if (isReadFromCode(one) || isReadFromCode(other)) {
      return mayHaveBecome(one, other) || mayHaveBecome(other, one);
    }
    if (one.isLiteral() != other.isLiteral()) {
      // A bridge formats the message before we see it, so a literal can also come as built text.
      return covers(one, other) || covers(other, one);
    }
    if (one.isLiteral() || one.family() != other.family()) {
      return false;
    }
    // Too few values to learn a variable from, or no text to learn it with.
    return one.isWithheld() || other.isWithheld() || differInOneWord(one, other);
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

  private static boolean differInOneWord(Statement one, Statement other) {
    String[] words = one.template().split(" ", -1);
    String[] others = other.template().split(" ", -1);
    return words.length >= LEAST_WORDS
        && words.length == others.length
        && IntStream.range(0, words.length).filter(i -> !words[i].equals(others[i])).count() == 1;
  }

  private static LoggingSite siteOf(Statement statement) {
    return new LoggingSite(statement.logger(), statement.level(), statement.exception());
  }
}

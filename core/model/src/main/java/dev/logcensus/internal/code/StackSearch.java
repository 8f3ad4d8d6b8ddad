package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Envelope.Filled;
import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Finding.Route;
import dev.logcensus.internal.code.MethodSummary.CallAtLine;
import dev.logcensus.internal.statement.CodeLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Follows one message down the stack, from the logging framework to the call that supplied its
 * words. In each frame only the call in progress counts, and below a facade only the arguments that
 * the facade passes on. So a text that happens to fit some other constant finds nothing.
 */
final class StackSearch {
  private static final int MAX_FRAMES = 12;
  private static final int MAX_ENVELOPES = 16;
  private static final int SHORTEST_MESSAGE = 3;

  private final Classes classes;
  private final Message message;
  private final List<StackTraceElement> stack;

  /** How the frame above passed its parameters on; null directly below a framework. */
  private @Nullable Set<Envelope> envelopes;

  /** The best wording of the frame in hand. */
  private @Nullable Match best;

  /** Its best wording that has symbols in place of words. */
  private @Nullable Match symbolic;

  private record Match(Filled filled, Route route, int fit) {}

  StackSearch(Classes classes, Message message) {
    this.classes = classes;
    this.message = message;
    this.stack = message.stack();
  }

  /**
   * Returns the index of the first frame below the logging framework, which may be past the end.
   */
  static int firstCaller(List<StackTraceElement> stack) {
    int at = 0;
    while (at < stack.size() && !LoggingNames.isFramework(typeOf(stack.get(at)))) {
      at++;
    }
    at = at == stack.size() ? 0 : at;
    while (at < stack.size() && isSkipped(typeOf(stack.get(at)))) {
      at++;
    }
    return at;
  }

  static String typeOf(StackTraceElement frame) {
    return LoggingNames.internal(frame.getClassName());
  }

  Finding run() {
    Finding provisional = null;
    int source = firstCaller(stack);
    boolean inFacade = true;
    int examined = 0;
    for (int at = source; at < stack.size() && examined < MAX_FRAMES; at++) {
      String type = typeOf(stack.get(at));
      if (isSkipped(type)) {
        envelopes = LoggingNames.isFramework(type) ? null : Set.of();
        source += source == at ? 1 : 0;
        continue;
      }
      examined++;
      Set<Envelope> passedOn = examine(at);
      Match match = best;
      boolean named = isFacadeName(at);
      if (match != null) {
        if (!isPrefix(match, named)) {
          return finding(match, at, false);
        }
        provisional = finding(match, at, true);
        passedOn.add(new Envelope(match.filled().whole()));
      }
      envelopes = passedOn;
      boolean logger = LoggingNames.looksLikeLogger(type);
      boolean facade = named && (logger || !passedOn.isEmpty());
      inFacade &= facade || logger || isForwarder(at);
      source = inFacade && facade ? at + 1 : source;
      if (provisional == null && symbolic != null && source == at) {
        // Symbols name the statement only if no caller supplies words.
        provisional = finding(symbolic, at, !passedOn.isEmpty());
      }
    }
    boolean isDirect = source == firstCaller(stack) && source < stack.size();
    return provisional != null ? provisional : Finding.text(locate(source), !isDirect);
  }

  /** Sets {@link #best}, and returns the ways in which the frame passes its own parameters on. */
  private Set<Envelope> examine(int at) {
    best = null;
    symbolic = null;
    Set<Envelope> passedOn = new LinkedHashSet<>();
    String callee = at == 0 ? "" : stack.get(at - 1).getMethodName();
    boolean callsLogger = LoggingNames.isLoggingMethod(callee);
    if (envelopes != null && envelopes.isEmpty() && !callsLogger) {
      return passedOn;
    }
    var expander =
        new Expander(classes, typeOf(stack.get(at)), LoggingNames.internal(message.logger()));
    for (Call call : callsAt(stack.get(at), callee)) {
      Map<Integer, List<Wording>> expanded = new HashMap<>();
      IntFunction<List<Wording>> arguments =
          index ->
              index < call.children().size()
                  ? expanded.computeIfAbsent(index, i -> expander.message(call, i))
                  : List.of();
      List<Integer> likely =
          envelopes == null || callsLogger ? MessageArguments.of(call, arguments) : List.of();
      IntFunction<List<Wording>> parameters = asParameters(at, call, arguments);
      for (Envelope envelope :
          envelopes != null ? envelopes : likely.stream().map(Envelope::plain).toList()) {
        tryEnvelope(envelope, call, parameters, passedOn);
      }
      // A logger may add text in ways that cannot be followed, such as through a field.
      if (best == null && callsLogger) {
        for (int index : likely) {
          if (isTag(call, index, arguments.apply(index), likely)) {
            continue;
          }
          boolean followed = !passedOn.isEmpty();
          tryEnvelope(
              Envelope.around(index), call, arguments, followed ? new LinkedHashSet<>() : passedOn);
        }
      }
    }
    return passedOn;
  }

  /**
   * Numbers a call's arguments as the frame above numbers its parameters. The two differ for a
   * lambda, whose first parameters are the values that it captured.
   */
  private IntFunction<List<Wording>> asParameters(
      int at, Call call, IntFunction<List<Wording>> arguments) {
    if (envelopes == null || !isLambda(stack.get(at - 1).getMethodName())) {
      return arguments;
    }
    StackTraceElement lambda = stack.get(at - 1);
    int parameters =
        classes.methods(typeOf(lambda), lambda.getMethodName()).values().stream()
            .mapToInt(MethodSummary::parameters)
            .max()
            .orElse(0);
    int shift = call.children().size() - parameters;
    return index -> index + shift > 0 ? arguments.apply(index + shift) : List.of();
  }

  private static boolean isLambda(String method) {
    return method.startsWith("lambda$");
  }

  /**
   * Whether an argument is one constant word that comes before another text, or is too short to be
   * a message. Such a word may occur in any message, so finding it there proves nothing.
   */
  private static boolean isTag(Call call, int index, List<Wording> wordings, List<Integer> likely) {
    Type[] types = Type.getArgumentTypes(call.target().descriptor());
    boolean textFollows =
        likely.stream()
            .filter(later -> later > index)
            .map(later -> types[later - call.target().firstArgument()].getClassName())
            .anyMatch(type -> type.equals("java.lang.String"));
    return !wordings.isEmpty()
        && wordings.stream()
            .allMatch(
                wording ->
                    wording.constant() != null
                        && wording.countWords() == 1
                        && (textFollows || wording.template().length() < SHORTEST_MESSAGE));
  }

  private void tryEnvelope(
      Envelope envelope, Call call, IntFunction<List<Wording>> arguments, Set<Envelope> passedOn) {
    String callee = call.target().name();
    // One word in the middle of a helper's text is a value, such as the name of an operation.
    boolean named = LoggingNames.isLoggingMethod(callee);
    int enough = named || envelope.endsWithParameter() ? 1 : 2;
    if (!named
        && !call.target().descriptor().endsWith(")V")
        && envelope.wording().parts().size() > 1) {
      // The callee has other work to do, and merely reports its arguments.
      return;
    }
    for (Filled filled : envelope.fill(arguments, named)) {
      classes.budget.spend(50 + message.text().length() / 8);
      if (filled.supplied() >= enough) {
        best = better(best, filled, callee);
      } else if (named && filled.own().isSymbolic()) {
        symbolic = better(symbolic, filled, callee);
      } else if (!filled.whole().parameters().isEmpty() && passedOn.size() < MAX_ENVELOPES) {
        passedOn.add(new Envelope(filled.whole()));
      }
    }
  }

  private @Nullable Match better(@Nullable Match known, Filled filled, String callee) {
    int fit =
        filled.own().pattern().opened(filled.prefixed(), filled.suffixed()).fit(message.text());
    return fit > (known == null ? TextPattern.NO_FIT : known.fit())
        ? new Match(filled, new Route(callee, filled.prefixed(), filled.suffixed(), false), fit)
        : known;
  }

  /** Whether the words found are only a facade's prefix to the words of its caller. */
  private static boolean isPrefix(Match match, boolean facadeName) {
    Wording own = match.filled().own();
    if (own.parameters().isEmpty() || !new Envelope(own).hasWordsOnlyInFront()) {
      return false;
    }
    return facadeName || !Placeholders.hasWords(own.template().replaceAll("\\[[^\\[\\]]*]", ""));
  }

  /**
   * Returns the calls on a frame's line. The text tells several apart, so no bytecode index is
   * needed.
   */
  private List<Call> callsAt(StackTraceElement frame, String callee) {
    List<Call> onLine = new ArrayList<>();
    for (MethodSummary method :
        new TreeMap<>(classes.methods(typeOf(frame), frame.getMethodName())).values()) {
      for (CallAtLine site : method.calls()) {
        if (site.line() == Math.max(0, frame.getLineNumber())) {
          onLine.add(site.call());
        }
      }
    }
    if (envelopes != null && isLambda(callee)) {
      // A lambda that passes a message on is called through an interface, and returns nothing.
      return onLine.stream()
          .filter(call -> call.target().hasReceiver() && call.target().descriptor().endsWith(")V"))
          .toList();
    }
    List<Call> named = onLine.stream().filter(call -> call.target().name().equals(callee)).toList();
    // The frame above has another name if the call went through a method reference.
    return named.isEmpty() && envelopes == null && frame.getLineNumber() > 0 ? onLine : named;
  }

  private Finding finding(Match match, int at, boolean provisional) {
    int source = at;
    while (source + 1 < stack.size() && LoggingNames.isGeneratedLogger(typeOf(stack.get(source)))) {
      source++;
    }
    Route route = match.route();
    return Finding.of(
        match.filled().own(),
        CodeLocation.of(stack.get(source)),
        new Route(route.callee(), route.prefixed(), route.suffixed(), provisional));
  }

  /** Scala calls a trait's method through a copy in the class and a static one with a dollar. */
  private boolean isForwarder(int at) {
    return at > 0 && stack.get(at - 1).getMethodName().equals(stack.get(at).getMethodName() + "$");
  }

  private boolean isFacadeName(int at) {
    return LoggingNames.isLoggingMethod(stack.get(at).getMethodName())
        || LoggingNames.isGeneratedLogger(typeOf(stack.get(at)));
  }

  private @Nullable CodeLocation locate(int at) {
    return at < stack.size() ? CodeLocation.of(stack.get(at)) : null;
  }

  private static boolean isSkipped(String type) {
    return LoggingNames.isFramework(type) || LoggingNames.isPlatform(type);
  }
}

package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Choice;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.MethodRef;
import dev.logcensus.internal.code.Expression.Parameter;
import dev.logcensus.internal.code.Expression.Sequence;
import dev.logcensus.internal.code.Expression.StaticField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lists the {@linkplain Wording texts} that an argument of a logging call may have. It follows
 * choices, helpers, lambdas, fields and bundles only where the expression has no words of its own.
 * Some results are guesses, which a message's text must then confirm.
 */
final class Expander {
  private static final int MAX_DEPTH = 10;
  private static final int MAX_WORDINGS = 32;
  private static final int MAX_CALLS = 48;

  private final Classes classes;
  private final Bundles bundles;
  private final String caller;
  private final String subclass;
  private int depth;
  private int callsLeft;

  /**
   * Expands the arguments of calls that {@code caller} makes.
   *
   * @param subclass a class that may override the caller's methods; the logger is often named after
   *     the class of the object that logs
   */
  Expander(Classes classes, String caller, String subclass) {
    this.classes = classes;
    this.bundles = new Bundles(classes);
    this.caller = caller;
    this.subclass = subclass;
  }

  /**
   * Returns the wordings of the argument at {@code index}, as a format for the arguments after it.
   */
  List<Wording> message(Call call, int index) {
    depth = 0;
    callsLeft = MAX_CALLS;
    List<Wording> wordings = new ArrayList<>(asFormat(call, index));
    if (call.target().owner().equals("java/util/logging/Logger")) {
      for (String text : bundles.textsFor(caller, call, index)) {
        wordings.addAll(Formats.readings(Wording.of(List.of(new Constant(text))), true));
      }
    }
    boolean isWordless = wordings.stream().noneMatch(Wording::hasWords);
    boolean isOnBuilder = KeyValues.isBuilder(call.target().owner());
    // The words that are guessed from a builder itself may be only the name of its logger.
    if (isWordless || (isOnBuilder && index == 0)) {
      wordings.addAll(KeyValues.wordingsOf(call.children().get(index), classes));
      if (isOnBuilder && index > 0) {
        wordings.addAll(KeyValues.wordingsOf(call.children().get(0), classes));
      }
    }
    // No text could tell two wordings with the same parts apart.
    Set<List<Expression>> seen = new HashSet<>();
    return wordings.stream().filter(wording -> seen.add(wording.parts())).toList();
  }

  private List<Wording> asFormat(Call call, int index) {
    List<Expression> arguments = Formats.argumentsAfter(call, index);
    List<Wording> wordings = new ArrayList<>();
    for (Wording format : expand(call.children().get(index))) {
      Placeholders style = format.hasWords() ? null : styleIn(format);
      if (style != null) {
        Formats.readings(format, true).stream().filter(Wording::isSymbolic).forEach(wordings::add);
        wordings.addAll(expand(Formats.fill(format, style, arguments)));
      } else {
        wordings.addAll(Formats.readings(format, call.children().size() > index + 1));
      }
    }
    return wordings;
  }

  private static @Nullable Placeholders styleIn(Wording format) {
    for (Placeholders style : Placeholders.values()) {
      if (style.occursIn(format.template())) {
        return style;
      }
    }
    return null;
  }

  private List<Wording> expand(Expression value) {
    classes.budget.spend(20 + value.size());
    if (depth >= MAX_DEPTH) {
      return List.of();
    }
    depth++;
    List<Wording> wordings = new ArrayList<>();
    if (value instanceof Choice) {
      wordings.addAll(expandChoice(value.children()));
    } else if (value instanceof StaticField field) {
      wordings.addAll(expand(classes.valueOf(field)));
    } else if (value instanceof Call call) {
      wordings.addAll(callsLeft-- > 0 ? expandCall(call) : List.of());
    } else if (value instanceof Sequence) {
      wordings.addAll(expandSequence(value.children()));
    } else if (value instanceof Constant || value instanceof Parameter) {
      wordings.add(Wording.of(List.of(value)));
    }
    depth--;
    wordings.forEach(wording -> classes.budget.spend(wording.template().length()));
    return wordings.stream().distinct().limit(MAX_WORDINGS).toList();
  }

  /** A single word beside an unknown value, such as "none", is a value too. */
  private List<Wording> expandChoice(List<Expression> options) {
    List<List<Wording>> expanded = options.stream().map(this::expand).toList();
    boolean allWorded =
        expanded.stream().allMatch(option -> option.stream().anyMatch(Wording::hasWords));
    return expanded.stream()
        .flatMap(List::stream)
        .filter(wording -> allWorded || wording.constant() == null || wording.countWords() > 1)
        .toList();
  }

  private List<Wording> expandSequence(List<Expression> children) {
    List<Expression> parts = new ArrayList<>();
    for (Expression child : children) {
      Expression value = child instanceof StaticField field ? classes.valueOf(field) : child;
      parts.addAll(
          value instanceof Sequence || value instanceof Constant ? value.parts() : List.of(child));
    }
    parts.removeIf(part -> part instanceof Constant constant && constant.text().isEmpty());
    Wording own = Wording.of(parts);
    if (own.hasWords()) {
      return List.of(own);
    } else if (parts.size() == 1) {
      return expand(parts.get(0));
    }
    List<Wording> wordings = new ArrayList<>(List.of(own));
    for (int i = 0; i < parts.size(); i++) {
      Expression part = parts.get(i);
      for (Wording inner :
          part instanceof Call || part instanceof Choice ? expand(part) : List.<Wording>of()) {
        // One word from a call is more likely a name or a state than the statement's own.
        if (inner.hasWords()
            ? part instanceof Choice || inner.countWords() > 1
            : !inner.parameters().isEmpty()) {
          List<Expression> spliced = new ArrayList<>(parts.subList(0, i));
          spliced.addAll(inner.parts());
          spliced.addAll(parts.subList(i + 1, parts.size()));
          wordings.add(Wording.of(spliced));
        }
      }
    }
    return wordings;
  }

  private List<Wording> expandCall(Call call) {
    List<Wording> wordings = new ArrayList<>();
    Placeholders style = Formats.styleOf(call);
    int operands = call.children().size();
    if (style != null && operands >= 2) {
      // Whether it is the receiver or follows a locale, the format comes just before the array.
      for (Wording format : expand(call.children().get(operands - 2))) {
        wordings.addAll(
            expand(Formats.fill(format, style, Formats.argumentsAfter(call, operands - 2))));
      }
      return wordings;
    }
    for (int i = call.target().firstArgument(); i < operands; i++) {
      for (String text : bundles.textsFor(caller, call, i)) {
        wordings.add(Wording.of(Placeholders.INDEXED.split(text, index -> HOLE)));
        if (!Placeholders.INDEXED.occursIn(text)) {
          // A text without arguments may or may not go through MessageFormat.
          wordings.add(Wording.of(List.of(new Constant(text))));
        }
      }
    }
    if (!wordings.isEmpty()) {
      return wordings;
    }
    for (MethodSummary body : bodies(call)) {
      Expression output = body.outputs().getOrDefault(call.output(), HOLE);
      wordings.addAll(expand(output.bind(i -> i < operands ? call.children().get(i) : HOLE)));
    }
    wordings.addAll(guesses(call));
    return wordings;
  }

  /**
   * Returns the methods that may compute a call's text. An ordinary object's toString is never one.
   */
  private List<MethodSummary> bodies(Call call) {
    MethodRef target = call.target();
    List<MethodSummary> bodies = new ArrayList<>();
    if (LoggingNames.isFramework(target.owner())) {
      return bodies;
    }
    if (target.name().equals("<init>")) {
      // Kotlin, Scala and Java all compile some lambdas to classes.
      Optional<ClassFile> file =
          target.owner().contains("$") ? classes.file(target.owner()) : Optional.empty();
      if (file.isPresent() && (file.get().anonymous || target.owner().contains("$anonfun$"))) {
        for (String name : List.of("get", "apply", "invoke", "toString")) {
          bodies.addAll(
              new TreeMap<>(classes.methods(target.owner(), name))
                  .subMap("()", "()\uffff")
                  .values());
        }
      }
    } else if (call.output() != Call.RETURNED || KnownCalls.returnsText(target)) {
      classes.resolve(target.owner(), target.name(), target.descriptor()).ifPresent(bodies::add);
      if (target.hasReceiver() && target.owner().equals(caller) && !subclass.equals(caller)) {
        classes.resolve(subclass, target.name(), target.descriptor()).ifPresent(bodies::add);
      }
    }
    return bodies;
  }

  /**
   * Takes a call for a formatter or a wrapper of one of its arguments, such as Spring's LogMessage,
   * a LogRecord, a fluent builder or {@code trim}.
   */
  private List<Wording> guesses(Call call) {
    boolean framework = LoggingNames.isFramework(call.target().owner());
    List<Wording> guesses = new ArrayList<>();
    if (KeyValues.isMapOf(call.target())) {
      return guesses;
    }
    // Neither a key nor its value is the message.
    for (int i = 0; i < (KeyValues.addsPair(call.target()) ? 1 : call.children().size()); i++) {
      boolean isGetter =
          i == 0 && call.target().hasReceiver() && call.children().get(0) instanceof Parameter;
      if (isGetter
          && !LoggingNames.isPlatform(call.target().owner())
          && !call.target().name().matches("message|get\\w*Message")) {
        continue;
      }
      for (Wording guess : asFormat(call, i)) {
        String written = guess.written();
        if (framework || !guess.hasWords()) {
          guesses.add(guess);
        } else if (written != null) {
          // No framework ever sees such a format, unless it is one with braces that is passed on.
          guesses.add(Placeholders.BRACES.occursIn(written) ? guess : Wording.of(guess.parts()));
        } else if (guess.template().contains(" ")) {
          // Without a space it is more likely a key or a name that the call looks up.
          guesses.add(guess);
        }
      }
    }
    return guesses;
  }
}

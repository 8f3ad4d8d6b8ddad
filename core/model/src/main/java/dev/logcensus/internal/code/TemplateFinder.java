package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Finding.Route;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement.Origin;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the template and the source of a message in class files.
 *
 * <p>One thread at a time may use a finder. It keeps no {@link ClassSource}, its cache is bounded,
 * and so is its work for each class. A class that is missing, malformed or too costly gives a
 * {@code TEXT} finding. If the source fails to give a file, any method throws an {@link
 * UncheckedIOException} and remembers nothing that depends on that file, so the call can be tried
 * again. {@link TemplateMatcher} says how to use a finder on a stream of events.
 */
public final class TemplateFinder {
  private static final int CACHE_BYTES = 2_500_000;

  /** With no stack to show a facade, only this many constant characters may start anywhere. */
  private static final int WEIGHT_FOR_PREFIX = 6;

  /** And only this many may also end anywhere. */
  private static final int WEIGHT_FOR_SUFFIX = 20;

  /** How many frames below the framework may hold an interned message. */
  private static final int CONSTANT_FRAMES = 8;

  private static final String RECIPE_ARGUMENT = "\u0001";

  /** For how many classes, those frames first, the classes that they name are searched too. */
  private static final int REFERRING_CLASSES = 16;

  private final CodeCache cache;

  /** Null if the classes are read from files, where looking for a missing one leaves no trace. */
  private final @Nullable NamesWithoutClass namesWithoutClass;

  private final Consumer<Throwable> faults;

  /**
   * A finder for use inside an application, with a cache of about 2.5 MB.
   *
   * @param faults is told of each unexpected failure, after which the code counts as having no
   *     words
   */
  public TemplateFinder(Consumer<Throwable> faults) {
    cache = new CodeCache(CACHE_BYTES);
    namesWithoutClass = new NamesWithoutClass();
    this.faults = faults;
  }

  /** A finder for classes that are read from files, and not through class loaders. */
  public TemplateFinder(long cacheBytes) {
    cache = new CodeCache(cacheBytes);
    namesWithoutClass = null;
    faults = fault -> {};
  }

  /**
   * Finds the message's statement by its stack. Without one, or if the message was handed over from
   * another thread, it searches the class that the logger is named after and its relatives.
   */
  public Finding find(ClassSource source, Message message) {
    return attempt(() -> find(new Classes(source, cache), message))
        .orElseGet(
            () -> {
              List<StackTraceElement> stack = message.stack();
              int caller = StackSearch.firstCaller(stack);
              return Finding.text(
                  caller < stack.size() ? CodeLocation.of(stack.get(caller)) : null, true);
            });
  }

  private Finding find(Classes classes, Message message) {
    Finding onStack = new StackSearch(classes, message).run();
    if (onStack.origin() != Origin.TEXT) {
      return onStack;
    }
    List<String> relatives = loggersClasses(classes, message);
    Finding byName = wasHandedOver(message, relatives) ? choose(classes, relatives, message) : null;
    return byName != null ? byName : onStack;
  }

  /**
   * Like {@link #find}, but then also searches all the classes whose constants share words with the
   * text.
   */
  public Finding search(ClassPathIndex index, Message message) {
    Finding found = find(index, message);
    Finding elsewhere =
        found.origin() == Origin.TEXT
            ? choose(new Classes(index, cache), index.classesFor(message.text()), message)
            : null;
    return elsewhere != null ? elsewhere : found;
  }

  /**
   * Whether the message's very text is a constant in a class near the top of its stack, or in the
   * logger's class or a relative. An interned string that is not may be any data.
   */
  public boolean holdsConstant(ClassSource source, Message message) {
    Classes classes = new Classes(source, cache);
    return anyHolds(
            callers(classes, message),
            name -> StringConstants.inClass(classes, name, message.text()))
        || isLiteral(find(source, message), message);
  }

  /**
   * Whether an interned string that was logged with arguments may be shown as their format. It may
   * if {@link #holdsConstant} says so, or if it is written in a class that the callers name, such
   * as an enum of formats. It also may if the caller's class is missing or malformed, since there
   * is then no evidence against what is nearly always so.
   */
  public boolean holdsFormat(ClassSource source, Message message) {
    Classes classes = new Classes(source, cache);
    List<String> callers = callers(classes, message);
    if (anyHolds(callers, name -> StringConstants.inClass(classes, name, message.text()))) {
      return true;
    }
    Finding found = find(source, message);
    return isLiteral(found, message)
        || attempt(() -> lacksCaller(classes.anew(), message, found)).orElse(false)
        || anyHolds(
            callers.subList(0, Math.min(callers.size(), REFERRING_CLASSES)),
            name -> StringConstants.nearClass(classes, name, message.text()));
  }

  /** Returns the classes near the top of the stack, then the logger's class and its relatives. */
  private List<String> callers(Classes classes, Message message) {
    return Stream.concat(
            message.stack().stream()
                .skip(StackSearch.firstCaller(message.stack()))
                .limit(CONSTANT_FRAMES)
                .map(StackSearch::typeOf),
            loggersClasses(classes, message).stream())
        .distinct()
        .toList();
  }

  private boolean anyHolds(List<String> names, Predicate<String> holds) {
    return attempt(() -> names.stream().anyMatch(holds)).orElse(false);
  }

  private static boolean isLiteral(Finding found, Message message) {
    return found.origin() == Origin.LITERAL && found.template().equals(message.text());
  }

  /** The finding's source is the caller of a facade, whose own class says nothing of the format. */
  private boolean lacksCaller(Classes classes, Message message, Finding found) {
    CodeLocation site = found.source();
    return site == null
        ? loggersClasses(classes, message).isEmpty()
        : classes.file(LoggingNames.internal(site.className())).isEmpty();
  }

  /**
   * Returns the string constants from which the class of a finding's source makes its message: the
   * whole recipe or format if it has one, and otherwise the pieces.
   */
  public List<String> constantsOf(ClassSource source, Finding found) {
    CodeLocation site = found.source();
    List<String> all =
        site == null || found.origin() == Origin.TEXT
            ? List.of()
            : new Classes(source, cache)
                .file(LoggingNames.internal(site.className()))
                .map(ClassFile::strings)
                .orElse(List.of());
    List<String> pieces = found.pattern.parts().stream().filter(part -> !part.isEmpty()).toList();
    // Beside the pieces, a constant that fits may be another statement's, which has not run yet.
    boolean hasPieces = all.containsAll(pieces);
    return all.stream()
        .filter(constant -> !hasPieces || constant.contains(RECIPE_ARGUMENT))
        .filter(constant -> found.pattern.fit(constant) != TextPattern.NO_FIT)
        .min(Comparator.comparingInt(String::length))
        .map(List::of)
        .orElseGet(() -> all.stream().filter(pieces::contains).toList());
  }

  /**
   * Returns a matcher that also knows what was found for a message, and the statements near it that
   * have not been seen yet. It is the same matcher if there was nothing to learn.
   */
  public TemplateMatcher extend(
      TemplateMatcher matcher,
      ClassSource source,
      Message message,
      Finding found,
      boolean hasArguments) {
    Classes classes = new Classes(source, cache);
    Route route = found.route;
    CodeLocation at = found.source();
    String neighbourhood = (at == null ? "" : at.className()) + route;
    TemplateMatcher surveyed = matcher;
    if (!matcher.hasSurveyed(neighbourhood)) {
      Set<String> names = new LinkedHashSet<>(relatives(classes, at == null ? "" : at.className()));
      names.addAll(loggersClasses(classes, message));
      surveyed =
          matcher.withNeighbours(
              neighbourhood,
              statements(classes, names, route.callee(), message).stream()
                  .map(other -> behindFacade(other, route.prefixed(), route.suffixed()))
                  .toList());
    }
    return surveyed.with(found, message.text(), hasArguments);
  }

  /** Returns every statement with words in one class, such as {@code com.shop.Cart}. */
  public List<Finding> statementsOf(ClassSource source, String className) {
    return ClassSurvey.statementsOf(
        new Classes(source, cache), LoggingNames.internal(className), "", faults);
  }

  /** Empty if the lookup was too costly or failed unexpectedly. */
  private <T> Optional<T> attempt(Supplier<T> lookup) {
    try {
      return Optional.of(lookup.get());
    } catch (UncheckedIOException unreadable) {
      throw unreadable;
    } catch (Budget.ExhaustedException tooCostly) {
      return Optional.empty();
    } catch (RuntimeException | AssertionError | StackOverflowError unexpected) {
      faults.accept(unexpected);
      return Optional.empty();
    }
  }

  /** Returns the class that the logger is named after and its relatives, if there is one. */
  private List<String> loggersClasses(Classes classes, Message message) {
    String logger = message.logger();
    if (!mayBeClassName(logger)) {
      return List.of();
    }
    List<String> relatives = relativesOfName(classes, logger, message);
    int dot = logger.lastIndexOf('.');
    // Some frameworks name a nested class's logger with a dot, and some add a word to the name.
    return relatives.isEmpty() && dot > 0
        ? relativesOfName(classes, logger.substring(0, dot), message)
        : relatives;
  }

  private List<String> relativesOfName(Classes classes, String name, Message message) {
    if (namesWithoutClass == null
        || message.stack().stream().anyMatch(frame -> frame.getClassName().equals(name))) {
      return relatives(classes, name);
    }
    if (!namesWithoutClass.mayLookUp(name)) {
      return List.of();
    }
    List<String> relatives = relatives(classes, name);
    if (!relatives.contains(LoggingNames.internal(name))) {
      namesWithoutClass.add(name);
    }
    return relatives;
  }

  private List<String> relatives(Classes classes, String className) {
    return mayBeClassName(className)
        ? attempt(() -> ClassSurvey.relatives(classes.anew(), LoggingNames.internal(className)))
            .orElse(List.of())
        : List.of();
  }

  /** A logger's name may be anything, and a class loader should be asked for classes only. */
  private static boolean mayBeClassName(String name) {
    return !name.isEmpty()
        && name.length() <= 300
        && !name.contains("..")
        && name.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c));
  }

  /** Whether none of the logger's classes is on the stack, as behind an actor or a queue. */
  private static boolean wasHandedOver(Message message, List<String> relatives) {
    return message.stack().stream().map(StackSearch::typeOf).noneMatch(relatives::contains);
  }

  private List<Finding> statements(
      Classes classes, Collection<String> names, String helper, Message message) {
    return names.stream()
        .flatMap(name -> ClassSurvey.statementsOf(classes, name, helper, faults).stream())
        .filter(statement -> LoggingNames.mayLogAt(statement.route.callee(), message.level()))
        .toList();
  }

  /**
   * Returns the statement with the most constant text that fits; the first of them if several tie.
   */
  private @Nullable Finding choose(Classes classes, List<String> names, Message message) {
    Finding best = null;
    int bestFit = TextPattern.NO_FIT;
    for (Finding statement : statements(classes, names, "", message)) {
      for (Finding option :
          List.of(
              statement,
              behindFacade(statement, true, false),
              behindFacade(statement, true, true))) {
        int fit = option.pattern.fit(message.text());
        if (fit > bestFit) {
          best = option;
          bestFit = fit;
        }
      }
    }
    return best;
  }

  private static Finding behindFacade(Finding statement, boolean prefixed, boolean suffixed) {
    int weight = statement.pattern.weight();
    return statement.via(
        new Route(
            statement.route.callee(),
            prefixed && weight >= WEIGHT_FOR_PREFIX,
            suffixed && weight >= WEIGHT_FOR_SUFFIX,
            false));
  }
}

package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.MethodRef;
import dev.logcensus.internal.code.Finding.Route;
import dev.logcensus.internal.code.MethodSummary.CallAtLine;
import dev.logcensus.internal.statement.CodeLocation;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lists all log statements in one class file whose messages have constant words. It needs no
 * message or stack.
 */
final class ClassSurvey {
  private static final int MAX_RELATIVES = 64;
  private static final int MAX_STATEMENTS = 1024;

  private final Classes classes;
  private final ClassFile file;
  private final Expander expander;
  private final List<Finding> statements = new ArrayList<>();

  /** The methods of this class that log one of their parameters. */
  private final Set<String> helpers = new HashSet<>();

  private ClassSurvey(Classes classes, ClassFile file) {
    this.classes = classes;
    this.file = file;
    this.expander = new Expander(classes, file.name, file.name);
  }

  /**
   * Returns the statements in the order of the class file. Each class has a budget of its own.
   *
   * @param helper the name of a method that is known to log its argument, or the empty string
   * @param faults is told of an unexpected failure, which ends the list
   */
  static List<Finding> statementsOf(
      Classes classes, String name, String helper, Consumer<Throwable> faults) {
    String extra = LoggingNames.isLoggingMethod(helper) ? "" : helper;
    Classes own = classes.anew();
    return own.cached(
        "statements",
        name + "." + extra,
        () ->
            own.file(name)
                .map(file -> new ClassSurvey(own, file).run(extra, faults))
                .orElse(List.of()),
        statements -> statements.stream().mapToInt(Finding::bytes).sum());
  }

  /**
   * Returns the classes that may share a class's logger: itself, its nest, companion and ancestors.
   */
  static List<String> relatives(Classes classes, String name) {
    return classes.cached(
        "relatives",
        name,
        () -> {
          int dollar = name.indexOf('$', name.lastIndexOf('/') + 2);
          String outer = dollar < 0 ? name : name.substring(0, dollar);
          Set<String> found = new LinkedHashSet<>();
          for (String start : List.of(name, outer, outer + "$")) {
            classes.ancestry(start).forEach(file -> found.add(file.name));
          }
          List<String> names = new ArrayList<>(found);
          for (int i = 0; i < names.size() && names.size() < MAX_RELATIVES; i++) {
            classes
                .file(names.get(i))
                .ifPresent(file -> file.nested.stream().filter(found::add).forEach(names::add));
          }
          return names.stream().limit(MAX_RELATIVES).toList();
        },
        names -> 120 * names.size());
  }

  private List<Finding> run(String helper, Consumer<Throwable> faults) {
    try {
      survey(target -> looksLikeLogging(target) || target.name().equals(helper));
      Set<String> names = Set.copyOf(helpers);
      if (!names.isEmpty()) {
        survey(target -> names.contains(target.name()) && !looksLikeLogging(target));
      }
    } catch (UncheckedIOException unreadable) {
      throw unreadable;
    } catch (Budget.ExhaustedException tooCostly) {
      // The statements that were found until then are still true.
    } catch (RuntimeException | AssertionError | StackOverflowError unexpected) {
      faults.accept(unexpected);
    }
    return List.copyOf(statements);
  }

  private static boolean looksLikeLogging(MethodRef target) {
    return LoggingNames.isLoggingMethod(target.name())
        || (target.descriptor().endsWith(")V")
            && !target.name().equals("<init>")
            // This is a Scala setter, such as that of a facade's prefix.
            && !target.name().endsWith("_$eq")
            && (target.name().startsWith("log")
                || target.owner().endsWith("Logger")
                || takesLogger(target)));
  }

  /**
   * Whether this is a static helper such as Spring's {@code traceDebug(logger, traceOn -> "...")}.
   */
  private static boolean takesLogger(MethodRef target) {
    String descriptor = target.descriptor();
    return !target.hasReceiver()
        && (descriptor.contains("/Log;") || descriptor.contains("/Logger;"));
  }

  private void survey(Predicate<MethodRef> logs) {
    file.readMethods(
        (name, descriptor) -> true,
        method -> {
          if (makesCall(method, logs)) {
            for (CallAtLine site :
                classes.summarize(file, method).map(MethodSummary::calls).orElse(List.of())) {
              if (logs.test(site.call().target())) {
                add(
                    site.call(),
                    new CodeLocation(
                        file.name.replace('/', '.'), method.name, file.sourceFile, site.line()));
              }
            }
          }
        });
  }

  private static boolean makesCall(MethodNode method, Predicate<MethodRef> logs) {
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof MethodInsnNode call && logs.test(KnownCalls.target(call))) {
        return true;
      }
    }
    return false;
  }

  private void add(Call call, CodeLocation source) {
    MethodRef target = call.target();
    if (!LoggingNames.isLoggingMethod(target.name()) && target.owner().endsWith("Logger")) {
      for (String suffix : List.of("_$logger", "_impl")) {
        String generated = target.owner() + suffix;
        MethodSummary body = classes.methods(generated, target.name()).get(target.descriptor());
        if (body != null) {
          body.calls().stream()
              .filter(site -> LoggingNames.isLoggingMethod(site.call().target().name()))
              .forEach(site -> add(site.call(), source));
          return;
        }
      }
    }
    Map<Integer, List<Wording>> expanded = new HashMap<>();
    IntFunction<List<Wording>> arguments =
        index -> expanded.computeIfAbsent(index, i -> expander.message(call, i));
    for (int index : MessageArguments.of(call, arguments)) {
      for (Wording wording : arguments.apply(index)) {
        if (!wording.hasWords() && !wording.parameters().isEmpty()) {
          helpers.add(source.method());
        } else if ((wording.hasWords() || wording.isSymbolic())
            && statements.size() < MAX_STATEMENTS) {
          statements.add(
              Finding.of(wording, source, new Route(target.name(), false, false, false)));
        }
      }
    }
  }
}
